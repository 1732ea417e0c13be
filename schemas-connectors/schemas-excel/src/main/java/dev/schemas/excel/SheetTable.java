package dev.schemas.excel;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a sheet's table is.
 *
 * @param where names the sheet in messages
 * @param body the cells below the header that may hold rows
 * @param header the header as it is spelt, or nothing if there is none
 * @param definedEnd the last row of data by what Format as Table has marked, or 0
 * @param hasTotals whether the row after that holds totals
 * @param skippedRows how many rows above the header were passed over
 */
record SheetTable(
        String where,
        Book.Sheet sheet,
        Range body,
        List<String> header,
        List<String> columns,
        int definedEnd,
        boolean hasTotals,
        int skippedRows)
        implements Serializable {
    /** Names the header in a message. */
    String whereHeader() {
        return header.isEmpty() ? where : where + ", row " + (body.firstRow() - 1);
    }

    List<String> unnamedColumns() {
        return IntStream.range(0, header.size())
                .filter(i -> header.get(i).isBlank())
                .mapToObj(columns::get)
                .toList();
    }
}
