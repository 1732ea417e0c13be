/** What must be public for the service loader. */
@NullMarked
package dev.schemas.excel.internal;

import org.jspecify.annotations.NullMarked;
