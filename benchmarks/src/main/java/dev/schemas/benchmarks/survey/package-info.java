/** Times many shapes of data and kinds of query beside DuckDB, which also makes the inputs and checks the results. */
@NullMarked
package dev.schemas.benchmarks.survey;

import org.jspecify.annotations.NullMarked;
