package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.csv.Settings.HeaderRule;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.FormatWriter;
import dev.schemas.text.CellRules;
import dev.schemas.text.Slices;
import dev.schemas.text.Utf8;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import dev.schemas.vector.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one file. Batches are turned into bytes in parallel, a column at a time, and then only copied out. */
final class CsvWriter implements FormatWriter<CsvWriter.Encoded> {
    private static final byte[] NULL_ROW_CELL = {'\\', 'N'};

    private final OutputStream out;
    private final RowType rowType;
    private final Settings settings;
    private final List<CellEncoder> encoders;
    private final Charset charset;

    /** Null where the file is UTF-8, as the bytes already are. */
    private final @Nullable Writer transcoder;

    private final byte[] delimiter;
    private final byte[] lineEnd;

    /** The column that gets {@code ""} in a row of nulls, or -1 if that would be a value in all of them. */
    private final int marksNullRow;

    private final Queue<byte[]> freeBuffers = new ConcurrentLinkedQueue<>();

    /** Rows as UTF-8. */
    record Encoded(byte[] bytes, int length) {}

    CsvWriter(OutputStream out, RowType rowType, Settings settings) throws IOException {
        this.out = out;
        this.rowType = rowType;
        this.settings = settings;
        this.encoders = rowType.fields().stream()
                .map(field -> new CellEncoder(field, settings))
                .toList();
        this.charset = Charset.forName(settings.charset);
        this.transcoder = charset.equals(UTF_8) ? null : new OutputStreamWriter(out, charset.newEncoder());
        this.delimiter = settings.delimiterBytes();
        this.lineEnd = (settings.crlf ? "\r\n" : "\n").getBytes(UTF_8);
        this.marksNullRow = IntStream.range(0, settings.quote == Settings.NONE ? 0 : rowType.size())
                .filter(i -> readsQuotesAsNull(rowType.field(i).type()))
                .findFirst()
                .orElse(-1);
        // The encoder of plain UTF-16 writes a mark of its own.
        if (settings.spreadsheet && settings.charset.matches("UTF-(8|16LE|16BE)")) {
            append(encoded("\uFEFF"));
        }
        if (settings.header != HeaderRule.ABSENT) {
            append(header());
        }
    }

    static void check(String location, RowType rowType, Settings settings) {
        if (rowType.size() == 0) {
            throw new ValidationException(location + ": there are no columns to write");
        }
        Set<String> names = new HashSet<>();
        for (Field field : rowType.fields()) {
            Columns.checkFitsCell(location, field, settings);
            if (!names.add(field.column())) {
                throw new ValidationException(
                        location + ": two columns are named " + Messages.quote(field.column()) + "; rename one");
            }
        }
        if (!settings.columns.isEmpty() && !settings.columns.equals(rowType.columns())) {
            throw new ValidationException(
                    location + ": columns(...) names " + Messages.list(settings.columns) + ", but the rows" + " have "
                            + Messages.list(rowType.columns()) + "; choose and order them with select");
        }
        Charset charset = Charset.forName(settings.charset);
        String fixed =
                String.join("", rowType.columns()) + String.join("", settings.nullValues) + settings.delimiterOrUsual();
        if (!charset.canEncode() || !charset.newEncoder().canEncode(fixed)) {
            throw new ValidationException(
                    location + ": the header cannot be written in " + charset + "; choose another charset");
        }
        String nullText = settings.nullValues.isEmpty() ? "" : settings.nullValues.get(0);
        if (nullText.chars()
                .anyMatch(c -> c == settings.delimiterOrUsual()
                        || c == settings.quote
                        || c == settings.comment
                        || c == '\n'
                        || c == '\r')) {
            throw new ValidationException(
                    location + ": the null text " + Messages.quote(nullText)
                            + " is written unquoted, so it cannot hold the delimiter, a quote, the comment character or a line break");
        }
    }

    @Override
    public Encoded prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        Slices[] columns = new Slices[encoders.size()];
        for (int i = 0; i < columns.length; i++) {
            Faults inColumn = faults.in(rowType.field(i));
            columns[i] = encoders.get(i).encode(batch.column(i), inColumn);
            if (transcoder != null) {
                checkEncodable(columns[i], inColumn);
            }
        }
        Encoded rows = join(columns, batch.size(), faults);
        faults.sendTo(Rejects.THROW);
        return rows;
    }

    @Override
    public void append(Encoded rows) throws IOException {
        if (transcoder == null) {
            out.write(rows.bytes(), 0, rows.length());
        } else {
            transcoder.write(new String(rows.bytes(), 0, rows.length(), UTF_8));
        }
        if (rows.bytes().length <= 2 * Batch.TARGET_BYTES) {
            freeBuffers.add(rows.bytes());
        }
    }

    @Override
    public void finish() throws IOException {
        if (transcoder != null) {
            transcoder.flush();
        }
    }

    private Encoded header() {
        Slices[] names = new Slices[rowType.size()];
        Settings plain = settings.with(copy -> copy.nullValues = List.of());
        Settings quoted = plain.with(copy -> copy.quoteAll = copy.quote != Settings.NONE);
        Field text = Field.required("header", Scalar.TEXT);
        CellEncoder asIs = new CellEncoder(text, plain);
        CellEncoder inQuotes = new CellEncoder(text, quoted);
        BatchFaults faults = new BatchFaults(Origins.lines("the header", 1));
        for (int i = 0; i < names.length; i++) {
            String name = rowType.field(i).column();
            // A reader that looks for the delimiter must not find another.
            boolean misleading =
                    name.startsWith(" ") || name.chars().anyMatch(c -> HeaderSearch.DELIMITERS.indexOf(c) >= 0);
            names[i] = (misleading ? inQuotes : asIs).encode(Values.toVector(Scalar.TEXT, List.of(name)), faults);
        }
        Encoded header = join(names, 1, faults);
        faults.sendTo(Rejects.THROW);
        return header;
    }

    private Encoded join(Slices[] columns, int size, Faults faults) {
        byte[] bytes = buffer(columns, size);
        long delimiterWord = Words.getPadded(delimiter, 0);
        long lineEndWord = Words.getPadded(lineEnd, 0);
        int gap = delimiter.length;
        int at = 0;
        for (int row = 0; row < size; row++) {
            int rowStart = at;
            for (Slices column : columns) {
                int from = column.starts()[row];
                int length = column.ends()[row] - from;
                Words.copy(column.data(), from, bytes, at, length);
                Words.put(bytes, at + length, delimiterWord);
                at += length + gap;
            }
            if (at - rowStart == columns.length * gap || settings.quote == Settings.NONE) {
                at = avoidEmptyRow(columns, row, bytes, rowStart, at, faults);
            }
            Words.put(bytes, at - gap, lineEndWord);
            at += lineEnd.length - gap;
        }
        return new Encoded(bytes, at);
    }

    /** Spells a row of nulls so that no reader skips it, and returns where it then ends. */
    private int avoidEmptyRow(Slices[] columns, int row, byte[] bytes, int rowStart, int rowEnd, Faults faults) {
        boolean hasValue = false;
        for (Slices column : columns) {
            if (CellRules.skipSpaces(column.data(), column.starts()[row], column.ends()[row]) < column.ends()[row]) {
                return rowEnd;
            }
            hasValue |= !column.isNull(row);
        }
        if (hasValue) {
            if (!settings.keepEmptyRows) {
                faults.report(
                        row,
                        null,
                        "the row is blank without quotes, and would be skipped when read; leave out noQuotes(), or say keepEmptyRows()");
            }
            return rowEnd;
        }
        byte[] quotes = {(byte) settings.quote, (byte) settings.quote};
        int at = rowStart;
        for (int i = 0; i < columns.length; i++) {
            if (marksNullRow < 0 || marksNullRow == i) {
                System.arraycopy(marksNullRow < 0 ? NULL_ROW_CELL : quotes, 0, bytes, at, 2);
                at += 2;
            }
            System.arraycopy(delimiter, 0, bytes, at, delimiter.length);
            at += delimiter.length;
        }
        return at;
    }

    private byte[] buffer(Slices[] columns, int size) {
        long needed = (long) size * (columns.length * (delimiter.length + 2L) + 2) + 64;
        for (Slices column : columns) {
            int[] starts = column.starts();
            int[] ends = column.ends();
            for (int row = 0; row < size; row++) {
                needed += ends[row] - starts[row];
            }
        }
        byte[] free = freeBuffers.poll();
        return free != null && free.length >= needed
                ? free
                : new byte[Math.toIntExact(needed + Math.min(needed / 8, 1 << 16))];
    }

    private void checkEncodable(Slices cells, Faults faults) {
        CharsetEncoder encoder = charset.newEncoder();
        for (int row = 0; row < cells.count(); row++) {
            if (!Utf8.isAscii(cells.data(), cells.starts()[row], cells.ends()[row])
                    && !encoder.canEncode(cells.string(row))) {
                faults.report(row, cells.string(row), "cannot be written in " + charset + "; choose another charset");
            }
        }
    }

    private static boolean readsQuotesAsNull(Type type) {
        return !CellRules.isText(type) && type != Scalar.BINARY && !(type instanceof ListType);
    }

    private static Encoded encoded(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return new Encoded(bytes, bytes.length);
    }
}
