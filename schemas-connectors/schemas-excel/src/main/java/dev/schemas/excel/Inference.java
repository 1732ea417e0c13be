package dev.schemas.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.bind.Headers;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.TextFiles;
import dev.schemas.text.Slices;
import dev.schemas.text.Spelling;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Finds a row type from the workbooks themselves. */
final class Inference {
    private final Settings settings;
    private final int sampleRows;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private long rows;

    private Inference(Settings settings, int files) {
        this.settings = settings;
        this.sampleRows = TextFiles.sampleRows(files);
    }

    static RowType of(List<DataFile> files, Settings settings) {
        Inference inference = new Inference(settings, files.size());
        for (DataFile file : files) {
            try (Book book = Book.open(file, settings)) {
                inference.read(book);
            } catch (IOException e) {
                throw StorageException.at(file.path(), e);
            }
        }
        if (inference.columns.isEmpty()) {
            throw new ValidationException(
                    files.get(0) + ": the sheet has no rows, so its columns are unknown; give a schema");
        }
        List<Field> fields = new ArrayList<>();
        inference.columns.forEach((name, column) -> fields.add(inference.field(name, column)));
        return new RowType(fields);
    }

    private void read(Book book) throws IOException {
        SheetTable table = new TableSearch(book, settings).findWithoutSchema();
        TreeMap<Integer, Column> found = new TreeMap<>();
        Function<Integer, String> nameOf =
                index -> index < table.columns().size() ? table.columns().get(index) : "column_" + (index + 1);
        Function<Integer, Column> columnAt = index ->
                columns.containsKey(nameOf.apply(index)) ? columns.get(nameOf.apply(index)) : new Column(settings);
        // A column that has neither a name nor a value is no column.
        IntStream.range(0, table.columns().size())
                .filter(index ->
                        table.header().isEmpty() || !table.header().get(index).isBlank())
                .forEach(index -> found.computeIfAbsent(index, columnAt));
        try (TableRows body = new TableRows(book, table, settings, count -> {})) {
            int left = settings.inferFromAllRows ? Integer.MAX_VALUE : sampleRows;
            for (Cells block = body.next(left); block != null; block = left > 0 ? body.next(left) : null) {
                for (int cell = 0; cell < block.count(); cell++) {
                    Column column = block.looksEmpty(cell)
                            ? found.get(block.column(cell))
                            : found.computeIfAbsent(block.column(cell), columnAt);
                    if (column != null && !ColumnReader.isNull(block, cell, settings)) {
                        column.offer(block, cell);
                    }
                }
                left -= block.rows();
                rows += block.rows();
            }
        }
        found.forEach((index, column) -> columns.putIfAbsent(nameOf.apply(index), column));
        List<Type> types = IntStream.range(0, table.header().size())
                .<Type>mapToObj(
                        index -> found.containsKey(index) ? found.get(index).type() : Scalar.TEXT)
                .toList();
        if (settings.header == Settings.HeaderRule.SEARCH && Headers.looksLikeData(table.header(), types)) {
            throw new ValidationException(
                    table.whereHeader()
                            + ": this row looks like data, not like names; say noHeader() or columns(...) if the sheet has no header, or header() if this is it");
        }
    }

    private Field field(String name, Column column) {
        Field field = Field.optional(name, column.type());
        if (!settings.inferFromAllRows) {
            return field.with(new Trait.Sampled(sampleRows));
        }
        return field.withNullable(
                rows == 0 || column.count < rows || (column.values.hasMarkers() && field.type() != Scalar.TEXT));
    }

    /** What one column's cells have shown. */
    private static final class Column {
        private final TypeInference values;
        private final boolean commaInText;
        private long count;
        private long durations;

        Column(Settings settings) {
            values = new TypeInference(true, settings.numbers, settings.dates);
            commaInText = settings.numbers == Spelling.DECIMAL_COMMA;
        }

        void offer(Cells block, int cell) {
            Kind kind = block.kind(cell);
            if (kind.fault() != null) {
                return;
            }
            count++;
            durations += kind == Kind.DURATION ? 1 : 0;
            if (values.isSurelyText()) {
                return;
            }
            if (kind == Kind.LONG_NUMBER || (kind == Kind.NUMBER && commaInText)) {
                String number = kind == Kind.NUMBER ? block.string(cell) : Numbers.natural(block.string(cell));
                byte[] bytes = (commaInText ? number.replace('.', ',') : number).getBytes(UTF_8);
                values.offer(bytes, 0, bytes.length);
            } else if (kind == Kind.TEXT) {
                values.offerCells(new Slices(
                        block.text.data(), new int[] {block.start(cell)}, new int[] {block.end(cell)}, 1, null));
            } else {
                values.offer(block.text.data(), block.start(cell), block.end(cell));
            }
        }

        Type type() {
            return count > 0 && durations == count ? Scalar.DURATION : values.type();
        }
    }
}
