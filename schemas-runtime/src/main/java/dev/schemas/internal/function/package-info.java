/** The functions of single rows: for each, its typing rule and its kernel, side by side. */
@NullMarked
package dev.schemas.internal.function;

import org.jspecify.annotations.NullMarked;
