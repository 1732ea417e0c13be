/** Typed expressions and their evaluation, a column at a time. */
@NullMarked
package dev.schemas.internal.term;

import org.jspecify.annotations.NullMarked;
