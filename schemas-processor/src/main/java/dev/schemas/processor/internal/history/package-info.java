/** Checks a schema against its targets and its earlier versions, and writes the SQL for them. */
@NullMarked
package dev.schemas.processor.internal.history;

import org.jspecify.annotations.NullMarked;
