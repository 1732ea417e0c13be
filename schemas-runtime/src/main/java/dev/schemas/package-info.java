/** Flows, tables, jobs and the expressions that do not start from a field. */
@NullMarked
package dev.schemas;

import org.jspecify.annotations.NullMarked;
