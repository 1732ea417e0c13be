/** What must be public for the service loader. */
@NullMarked
package dev.schemas.xml.internal;

import org.jspecify.annotations.NullMarked;
