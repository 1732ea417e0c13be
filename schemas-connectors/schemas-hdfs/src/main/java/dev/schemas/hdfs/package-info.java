/** Makes {@code hdfs://} locations work. There is nothing here to call. */
@NullMarked
package dev.schemas.hdfs;

import org.jspecify.annotations.NullMarked;
