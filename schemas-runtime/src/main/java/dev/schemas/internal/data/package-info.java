/** Users' objects as batches, and the sources that read what is already in memory. */
@NullMarked
package dev.schemas.internal.data;

import org.jspecify.annotations.NullMarked;
