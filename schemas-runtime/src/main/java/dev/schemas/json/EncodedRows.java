package dev.schemas.json;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.error.DataException;
import dev.schemas.error.RawRow;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.TextFiles;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.IntFunction;

/** Reads rows in an {@link Encoding} by the rules of JSON for keys, defaults, maps, unions and inference. */
public final class EncodedRows {
    private static final Settings SETTINGS = new Settings();

    private final Encoding encoding;
    private final RowType spelt;
    private final Binding binding;
    private final Deque<Collector> free = new ConcurrentLinkedDeque<>();

    /** The first rows of a source, which may be asked for more than once. */
    @FunctionalInterface
    public interface Head {
        /** Gives at most {@code rows} rows to a visitor. */
        void visit(long rows, Visitor visitor) throws IOException;
    }

    /** Takes the bytes of one row. */
    @FunctionalInterface
    public interface Visitor {
        void accept(ByteBuffer row) throws IOException;
    }

    /**
     * What the first rows show of a request.
     *
     * @param spelt the fields by which to read the rows
     * @param fieldOfKey for each outermost key, the index of the field that it matches, or a negative number
     * @param ignoredKeys the paths of the keys, at any depth, that no field takes
     */
    public record Survey(
            RowType spelt, Map<String, Integer> fieldOfKey, List<String> ignoredKeys, List<String> absentFields)
            implements Serializable {}

    /** Prepares to read rows by the fields that a {@link #survey} gave. Safe on any thread. */
    public EncodedRows(String source, Encoding encoding, RowType spelt, ScanRequest request) {
        this.encoding = encoding;
        this.spelt = spelt;
        this.binding = Binding.of(source, (RowType) JsonValues.storedType(spelt), request);
    }

    /**
     * Compares a request with the keys of the first rows.
     *
     * @throws ValidationException if they lack a required field, or a field's pattern or default does not suit it
     */
    public static Survey survey(String source, Encoding encoding, Head head, ScanRequest request) throws IOException {
        BatchDecoder.check(source, SETTINGS, request);
        KeySurvey survey = KeySurvey.of(encoding, head, SETTINGS, request.rowType());
        survey.requirePresent(source);
        return new Survey(survey.spelt(), survey.fieldOfKey(), survey.ignoredKeys(), survey.absentFields());
    }

    /** Finds a row type from a sample of the rows, or from all. */
    public static RowType infer(String source, Encoding encoding, Head head, boolean allRows) throws IOException {
        Shape.Census census = new Shape.Census();
        census.encoding = encoding;
        Shape shape = new Shape(census, true);
        int sampleRows = TextFiles.sampleRows(1);
        do {
            census.foundMaps = false;
            head.visit(allRows ? ScanRequest.ALL_ROWS : sampleRows, row -> {
                try (TokenStream in = encoding.tokens(row)) {
                    shape.offer(in, in.nextToken());
                }
                if (shape.hasMoreFieldsThan(SETTINGS.maxColumns)) {
                    throw new DataException(source + ": the rows have more than " + SETTINGS.maxColumns
                            + " different keys; give a schema");
                }
            });
            shape.findMaps();
        } while (census.foundMaps);
        return shape.rowType(source, allRows ? 0 : sampleRows);
    }

    /** Returns how many rows {@link #decode} should be given at once. */
    public int mostRows() {
        return BatchDecoder.mostRows(spelt);
    }

    /**
     * Decodes and binds rows.
     *
     * @param json spells a bad row, by its index, as JSON that can be read again once it is mended
     */
    public Batch decode(List<ByteBuffer> rows, Origins origins, IntFunction<String> json, Rejects rejects) {
        Collector collector = Objects.requireNonNullElseGet(free.poll(), () -> Reading.rows(spelt, SETTINGS, encoding));
        for (ByteBuffer row : rows) {
            try (TokenStream in = encoding.tokens(row)) {
                collector.read(in, in.nextToken());
            } catch (IOException e) {
                throw StorageException.at(origins.at(collector.size).toString(), e);
            }
        }
        BatchFaults faults =
                new BatchFaults(origins, row -> new RawRow(json.apply(row), "json", RawRows.layoutOf(SETTINGS)));
        Batch read = BatchDecoder.take(collector, binding, origins, faults);
        free.push(collector);
        return binding.apply(read, faults, rejects);
    }
}
