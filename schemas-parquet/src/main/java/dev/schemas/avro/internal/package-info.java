/** Avro's schemas, binary encoding and containers. Stored values get their meaning by the same rules as in Parquet. */
@NullMarked
package dev.schemas.avro.internal;

import org.jspecify.annotations.NullMarked;
