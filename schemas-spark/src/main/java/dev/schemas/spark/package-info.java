/** Runs jobs on Apache Spark, and converts between flows and its datasets. Begin with {@link dev.schemas.spark.SparkEngine}. */
@NullMarked
package dev.schemas.spark;

import org.jspecify.annotations.NullMarked;
