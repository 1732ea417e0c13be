package dev.schemas.parquet.internal.read;

import dev.schemas.vector.Vector;

/** One column of a batch: its levels, and a value or null for each place that its leaf has. */
record ColumnSlice(Levels levels, Vector values) {}
