/** From footers and pages to batches. */
@NullMarked
package dev.schemas.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
