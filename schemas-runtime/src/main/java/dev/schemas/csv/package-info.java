/** Reads and writes CSV, TSV and other delimited text. {@link dev.schemas.csv.Csv} is the way in. */
@NullMarked
package dev.schemas.csv;

import org.jspecify.annotations.NullMarked;
