/** What must be public for the service loader. */
@NullMarked
package dev.schemas.csv.internal;

import org.jspecify.annotations.NullMarked;
