/** The Parquet format as the file layer sees it. */
@NullMarked
package dev.schemas.parquet.internal;

import org.jspecify.annotations.NullMarked;
