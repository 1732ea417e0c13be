/** From batches to pages and footers. */
@NullMarked
package dev.schemas.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
