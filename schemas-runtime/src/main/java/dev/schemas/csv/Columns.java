package dev.schemas.csv;

import dev.schemas.bind.Binding;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.bind.Headers;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.io.ScanRequest;
import dev.schemas.text.Spelling;
import dev.schemas.text.SpellingEvidence;
import dev.schemas.text.TextParser;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Compares a file's columns with the declared fields. */
final class Columns {
    private Columns() {}

    /** Cells are parsed straight to the declared types, so those are what the file is said to hold. */
    static Binding bind(CsvFile file, ScanRequest request) {
        RowType declared = request.rowType();
        ColumnMatch match = ColumnMatch.of(file.where(), file.columns(), declared);
        checkHeader(file, declared, match);
        List<Field> stored = new ArrayList<>();
        file.columns().forEach(name -> stored.add(Field.optional(name, Scalar.TEXT)));
        for (int i = 0; i < declared.size(); i++) {
            int column = match.columnOf(i);
            if (column >= 0) {
                checkFitsCell(file.where(), declared.field(i), file.settings());
                stored.set(column, stored.get(column).withType(declared.field(i).type()));
            }
        }
        return Binding.of(file.where(), new RowType(stored), request);
    }

    /** Returns the columns that fields read, in the order of the file. */
    static List<CellColumn> of(CsvFile file, RowType declared, Binding binding) {
        List<CellColumn> columns = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            int index = binding.columnOf(i);
            if (index >= 0) {
                Field field = declared.field(i);
                Field values = CellColumn.valueField(field);
                Spelling given = values.type().isNumeric() ? file.settings().numbers : file.settings().dates;
                Spelling spelling = SpellingEvidence.mattersFor(values) ? given : Spelling.PLAIN;
                columns.add(new CellColumn(index, file.columns().get(index), field, spelling));
            }
        }
        columns.sort(Comparator.comparingInt(CellColumn::index));
        return columns;
    }

    /** Refuses a field that no cell can hold, or whose pattern does not suit it. */
    static void checkFitsCell(String where, Field field, Settings settings) {
        String what = where + ": " + field.label() + " is " + field.type();
        Field values = CellColumn.valueField(field);
        if (values.type().isNested()) {
            throw new ValidationException(what + ", which a CSV cell cannot hold; use its members as fields of their"
                    + " own, or a format with nesting such as Parquet");
        }
        if (field.type() instanceof ListType && settings.listSeparator == Settings.NONE) {
            throw new ValidationException(what + "; say what stands between its elements in a cell, as in"
                    + " Csv.file(location).listSeparator('|')");
        }
        if (field.has(Trait.Format.class)) {
            TextParser.of(values);
        }
    }

    private static void checkHeader(CsvFile file, RowType declared, ColumnMatch match) {
        CsvFile.Header header = file.header();
        List<Field> absent = IntStream.range(0, declared.size())
                .filter(i -> match.columnOf(i) < 0)
                .mapToObj(declared::field)
                .toList();
        if (header == null || absent.isEmpty()) {
            return;
        }
        if (absent.size() == declared.size()) {
            // The line may be a row of data.
            boolean secret = absent.stream().anyMatch(field -> field.has(Trait.Sensitive.class));
            String line = String.join(String.valueOf(file.settings().delimiterOrUsual()), header.cells());
            throw new ValidationException(file.where() + ": no line near the top names any of the columns "
                    + Messages.list(declared.columns()) + "; the first is "
                    + (secret ? Messages.HIDDEN : Messages.quote(line))
                    + ". Name the columns with @Column, or say noHeader() or delimiter(c)");
        }
        Headers.checkNotRenamed(file.where(), header.cells(), declared, file.settings().mayBeMissing, Csv.class);
    }
}
