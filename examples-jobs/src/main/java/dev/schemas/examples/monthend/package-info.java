/** Parquet files of several versions, reconciled with a table in a workbook. */
@NullMarked
package dev.schemas.examples.monthend;

import org.jspecify.annotations.NullMarked;
