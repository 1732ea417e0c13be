package dev.schemas.excel;

import dev.schemas.text.CellRules;
import dev.schemas.text.Utf8Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Rows of a sheet, as the cells that are not blank. */
final class Cells {
    final Utf8Buffer text;
    private int[] columns;
    private Kind[] kinds;
    private int[] offsets;
    private int[] numbers = new int[4];
    private int[] firstCells = new int[5];
    private int count;
    private int rows;

    Cells() {
        this(16, 128);
    }

    Cells(int cells, int bytes) {
        text = new Utf8Buffer(bytes);
        columns = new int[cells + 1];
        kinds = new Kind[cells + 1];
        offsets = new int[cells + 2];
    }

    int rows() {
        return rows;
    }

    int count() {
        return count;
    }

    /** Returns the number that each row has in its sheet. */
    int[] numbers() {
        return numbers;
    }

    /** Returns the first cell of a row, which is also where the row before ends. */
    int first(int row) {
        return firstCells[row];
    }

    int column(int cell) {
        return columns[cell];
    }

    Kind kind(int cell) {
        return kinds[cell];
    }

    int start(int cell) {
        return offsets[cell];
    }

    int end(int cell) {
        return offsets[cell + 1];
    }

    String string(int cell) {
        return text.string(start(cell), end(cell));
    }

    /** Tells whether a cell is text that shows nothing. */
    boolean looksEmpty(int cell) {
        return kinds[cell] == Kind.TEXT && CellRules.skipSpaces(text.data(), start(cell), end(cell)) == end(cell);
    }

    /** Counts the cells that show something. */
    int filled() {
        return (int) IntStream.range(0, count).filter(cell -> !looksEmpty(cell)).count();
    }

    /** Returns the texts of a single row, with an empty one for each blank cell. */
    List<String> strings() {
        List<String> strings = new ArrayList<>(Collections.nCopies(count == 0 ? 0 : columns[count - 1] + 1, ""));
        for (int cell = 0; cell < count; cell++) {
            strings.set(columns[cell], string(cell));
        }
        return strings;
    }

    void clear() {
        text.truncate(0);
        count = 0;
        rows = 0;
    }

    /** Makes a cell of the text that was appended since the last one. */
    void endCell(int column, Kind kind) {
        add(column, kind, text.length());
    }

    void endRow(int number) {
        if (rows == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * rows);
            firstCells = Arrays.copyOf(firstCells, 2 * rows + 1);
        }
        numbers[rows++] = number;
        firstCells[rows] = count;
    }

    /** Copies a single row. */
    void append(Cells row) {
        int base = text.length();
        text.append(row.text.data(), 0, row.offsets[row.count]);
        for (int cell = 0; cell < row.count; cell++) {
            add(row.columns[cell], row.kinds[cell], base + row.offsets[cell + 1]);
        }
        endRow(row.numbers[0]);
    }

    private void add(int column, Kind kind, int end) {
        if (count == columns.length) {
            columns = Arrays.copyOf(columns, 2 * count);
            kinds = Arrays.copyOf(kinds, 2 * count);
            offsets = Arrays.copyOf(offsets, 2 * count + 1);
        }
        columns[count] = column;
        kinds[count++] = kind;
        offsets[count] = end;
    }
}
