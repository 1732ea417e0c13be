/** Reads and writes Excel workbooks. */
@NullMarked
package dev.schemas.excel;

import org.jspecify.annotations.NullMarked;
