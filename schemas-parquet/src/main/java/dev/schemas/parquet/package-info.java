/** Parquet files as sources and sinks. */
@NullMarked
package dev.schemas.parquet;

import org.jspecify.annotations.NullMarked;
