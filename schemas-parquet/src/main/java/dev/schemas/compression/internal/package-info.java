/** The compressions of whole files whose libraries come with Parquet and Avro. */
@NullMarked
package dev.schemas.compression.internal;

import org.jspecify.annotations.NullMarked;
