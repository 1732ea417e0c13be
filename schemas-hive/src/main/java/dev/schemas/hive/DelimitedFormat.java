package dev.schemas.hive;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.csv.Csv;
import dev.schemas.error.Messages;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatWriter;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesVector;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The files of a text table: CSV with no header and no quotes, whose cells are the table's columns by position.
 *
 * @param escaped whether a backslash stands before a delimiter or itself, and spells line breaks
 */
record DelimitedFormat(char delimiter, boolean escaped, RowType columns) implements FileFormat {
    static final String PROPERTIES = "TBLPROPERTIES ('serialization.escape.crlf' = 'true')";

    private static final String NULL = "\\N";
    private static final Set<String> KNOWN =
            Set.of("field.delim", "serialization.format", "escape.delim", "serialization.escape.crlf");

    static String clauses(char delimiter) {
        return "ROW FORMAT DELIMITED FIELDS TERMINATED BY " + Metastore.DIALECT.text(String.valueOf(delimiter))
                + " ESCAPED BY '\\\\'\nSTORED AS TEXTFILE";
    }

    static boolean isDelimiter(char c) {
        return c == '\t' || (c >= 1 && c <= 8) || ",;|~^#!&*@".indexOf(c) >= 0;
    }

    static DelimitedFormat of(Map<String, String> properties, RowType columns) throws OutOfReach {
        Map<String, String> unusual = new TreeMap<>(properties);
        unusual.keySet().removeAll(KNOWN);
        unusual.remove("line.delim", "\\n");
        unusual.remove("serialization.null.format", "\\\\N");
        String spelt = properties.getOrDefault("field.delim", properties.getOrDefault("serialization.format", "1"));
        char delimiter = spelt.matches("\\d")
                ? (char) Integer.parseInt(spelt)
                : spelt.matches("\\\\u\\p{XDigit}{4}")
                        ? (char) Integer.parseInt(spelt.substring(2), 16)
                        : spelt.equals("\\t") ? '\t' : spelt.length() == 1 ? spelt.charAt(0) : 0;
        boolean escaped = "\\\\".equals(properties.get("escape.delim"))
                && "true".equalsIgnoreCase(properties.get("serialization.escape.crlf"));
        if (!unusual.isEmpty() || !isDelimiter(delimiter) || (properties.containsKey("escape.delim") && !escaped)) {
            throw new OutOfReach("its text has options of its own: " + Messages.list(properties.keySet()));
        }
        if (columns.fields().stream().anyMatch(field -> field.type().isNested())) {
            throw new OutOfReach("its text holds lists, maps or structs");
        }
        return new DelimitedFormat(delimiter, escaped, columns);
    }

    /** Reports the texts that Hive would split, or read as something else. */
    void check(BytesVector texts, Faults faults) {
        byte[] data = texts.data();
        for (int row = 0; row < texts.size(); row++) {
            int from = texts.offsets()[row];
            int length = texts.length(row);
            boolean lost = length >= 3
                    && data[from] == (byte) 0xEF
                    && data[from + 1] == (byte) 0xBB
                    && data[from + 2] == (byte) 0xBF;
            lost |= !escaped && length == 2 && data[from] == '\\' && data[from + 1] == 'N';
            // A tab would be written as an escape and a letter, which Hive reads as the letter.
            for (int at = from; (!escaped || delimiter == '\t') && at < from + length; at++) {
                lost |= data[at] == delimiter || (!escaped && (data[at] == '\n' || data[at] == '\r'));
            }
            if (lost && !texts.isNull(row)) {
                faults.report(
                        row,
                        texts.string(row),
                        "would not read back the same from this table's text; use Parquet, or delimited(',')");
            }
        }
    }

    @Override
    public RowType discover(DataFile file) {
        return columns;
    }

    /** Cells are parsed as the table's types, and those are then bound, as if they came from a typed file. */
    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        int width = width(file);
        ColumnMatch match = ColumnMatch.of(file.path(), columns.columns(), request.rowType());
        List<Field> fields = new ArrayList<>(columns.fields());
        for (int i = 0; i < request.rowType().size(); i++) {
            Field declared = request.rowType().field(i);
            int at = match.columnOf(i);
            if (at >= 0
                    && fields.get(at).type() instanceof TimeType stored
                    && declared.type() instanceof TimeType wanted) {
                fields.set(at, fields.get(at).withType(stored.withDigits(wanted.digits())));
            }
            if (at >= 0 && declared.has(Trait.Sensitive.class)) {
                fields.set(at, fields.get(at).with(new Trait.Sensitive()));
            }
        }
        // A file that is older than a column ends before it.
        RowType stored = new RowType(fields.subList(0, Math.min(width, fields.size())));
        Binding binding = Binding.of(file.path(), stored, request);
        Scan cells =
                csv().columns(stored.columns().toArray(String[]::new)).format().plan(file, ScanRequest.all(stored));
        return new Scan(
                cells.splits().stream()
                        .<Split>map(split -> new Bound(split, binding))
                        .toList(),
                binding.ignoredColumns(),
                binding.absentFields());
    }

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        csv().format().checkWritable(file, rowType);
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) throws IOException {
        return csv().format().writer(out, rowType, context);
    }

    private Csv csv() {
        Csv csv = Csv.file("table.txt")
                .delimiter(delimiter)
                .noQuotes()
                .noHeader()
                .nullValues(NULL)
                .keepEmptyRows()
                .decimalPoint();
        return escaped ? csv.escape('\\') : csv;
    }

    private int width(DataFile file) throws IOException {
        int width = 1;
        try (InputStream in = new BufferedInputStream(file.stream())) {
            for (int next = in.read(); next >= 0 && next != '\n'; next = in.read()) {
                if (escaped && next == '\\') {
                    in.skipNBytes(1);
                } else if (next == delimiter) {
                    width++;
                }
            }
        }
        return width;
    }

    private record Bound(Split cells, Binding binding) implements Split {
        @Override
        public String name() {
            return cells.name();
        }

        @Override
        public SplitReader open(TaskContext context) throws IOException {
            return cells.open(context).map(chunk -> rejects -> bind(chunk.next(rejects), rejects));
        }

        private @Nullable Batch bind(@Nullable Batch read, Rejects rejects) {
            return read == null
                    ? null
                    : binding.apply(
                            read.withColumns(binding.storedColumns().stream()
                                    .map(read::column)
                                    .toList()),
                            new BatchFaults(read.origins()),
                            rejects);
        }
    }
}
