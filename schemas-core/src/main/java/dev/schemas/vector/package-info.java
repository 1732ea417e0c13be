/**
 * Columns in memory. Vectors are immutable: their arrays are exposed for tight loops, may be longer than the vector and
 * may be shared, so nobody writes to an array after handing it to a vector.
 */
@NullMarked
package dev.schemas.vector;

import org.jspecify.annotations.NullMarked;
