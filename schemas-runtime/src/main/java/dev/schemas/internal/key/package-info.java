/** Equality and order of whole columns: hash tables that number keys, and the sort. */
@NullMarked
package dev.schemas.internal.key;

import org.jspecify.annotations.NullMarked;
