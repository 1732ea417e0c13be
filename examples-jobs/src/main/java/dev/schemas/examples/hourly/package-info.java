/** Nested JSON events, merged into two tables in one transaction. */
@NullMarked
package dev.schemas.examples.hourly;

import org.jspecify.annotations.NullMarked;
