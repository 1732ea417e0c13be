/** Folders of Parquet files that are partitioned by a hash of a key, and joins that use them. */
@NullMarked
package dev.schemas.buckets;

import org.jspecify.annotations.NullMarked;
