/** Aggregates in three phases: add rows to states, merge states, and finish them. States are ordinary vectors. */
@NullMarked
package dev.schemas.internal.aggregate;

import org.jspecify.annotations.NullMarked;
