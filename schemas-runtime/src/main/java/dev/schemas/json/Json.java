package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FileSink;
import dev.schemas.file.FileSource;
import dev.schemas.file.Locations;
import dev.schemas.file.Options;
import dev.schemas.file.TextFiles;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.io.Staging;
import dev.schemas.json.Settings.Form;
import dev.schemas.record.RecordSchema;
import dev.schemas.text.JsonPrinter;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A JSON file, or a folder or glob of them, with its options. It is both a source and a sink. Immutable: each option
 * returns a new value.
 *
 * <p>Each row is an object. Reading tells by itself whether a file holds lines, one array or one document.
 */
public final class Json implements Source, Sink {
    private static final int LARGEST_ROW = 1 << 29;
    static final int DEEPEST = 1000;

    private final String location;
    private final @Nullable String text;
    private final Settings settings;

    private Json(String location, @Nullable String text, Settings settings) {
        this.location = location;
        this.text = text;
        this.settings = settings;
    }

    /** Names a file, folder or glob. A {@code .jsonl} or {@code .ndjson} file is written as lines, any other as an array. */
    public static Json file(String location) {
        Json json = new Json(location, null, new Settings());
        return List.of("jsonl", "ndjson").contains(new DataFile(location).extension()) ? json.lines() : json;
    }

    /** Names a file or folder. */
    public static Json file(Path path) {
        return file(Locations.of(path));
    }

    /** Names a folder of JSON lines files, with partitions or without. For options, see {@link #asDataset}. */
    public static Dataset dataset(String location) {
        return file(location).lines().asDataset();
    }

    public static Dataset dataset(Path path) {
        return dataset(Locations.of(path));
    }

    /** Takes the location as a dataset's folder, whose files have these options. Lines end in .jsonl, arrays in .json. */
    public Dataset asDataset() {
        if (text != null || settings.form == Form.DOCUMENT) {
            throw new ValidationException(name() + ": a dataset is a folder of lines() or array() files");
        }
        return Dataset.of(location, settings.form == Form.LINES ? "jsonl" : "json", format());
    }

    /** Returns a source that reads a string as it would a file. */
    public static Json text(String json) {
        if (!UTF_8.newEncoder().canEncode(json)) {
            throw new DataException("the JSON text holds half of a surrogate pair, so it is not valid Unicode");
        }
        return new Json("the JSON text", json, new Settings());
    }

    /**
     * Spells one record as a JSON object.
     *
     * @throws DataException if a value does not fit its field
     */
    public static <T> String toText(RecordSchema<T> schema, T record) {
        BatchFaults faults = new BatchFaults(Origins.rows("the given record", 1));
        List<Vector> columns = schema.codec().encode(Collections.singletonList(record), faults);
        faults.sendTo(Rejects.THROW);
        String json = JsonPrinter.of(schema.rowType()).print(columns, 0, faults);
        faults.sendTo(Rejects.THROW);
        return json;
    }

    /** Writes one object on each line, and reads a damaged first line as one bad row. */
    public Json lines() {
        return with(copy -> copy.form = Form.LINES);
    }

    /** Writes one array of objects. */
    public Json array() {
        return with(copy -> copy.form = Form.ARRAY);
    }

    /** Writes one object. The flow must have exactly one row. */
    public Json document() {
        return with(copy -> copy.form = Form.DOCUMENT);
    }

    /** Names the case of every union with this key in place of {@code type}. */
    public Json typeKey(String key) {
        return with(copy -> copy.typeKey = key);
    }

    /** Leaves out the keys whose value is null, except those of fields with a default. */
    public Json omitNulls() {
        return with(copy -> copy.omitNulls = true);
    }

    /** Reads this encoding in place of UTF-8, unless the file has a byte order mark. What is written is always UTF-8. */
    public Json charset(Charset charset) {
        return with(copy -> copy.charset = charset.name());
    }

    /** Does the same for an encoding's name, such as {@code windows-1252}. */
    public Json charset(String name) {
        return charset(TextFiles.charset(name));
    }

    /** Without a schema, infers the types from every row of every file, and so also which fields are required. */
    public Json inferFromAllRows() {
        return with(copy -> copy.inferFromAllRows = true);
    }

    /** Sets the limit on one row's text, which is 64 MiB at first. */
    public Json maxRowBytes(int bytes) {
        return with(copy -> copy.maxRowBytes = Options.within("maxRowBytes", bytes, 1, LARGEST_ROW));
    }

    /** Sets the limit on the fields of an inferred schema, nested ones included, which is 50,000 at first. */
    public Json maxColumns(int count) {
        return with(copy -> copy.maxColumns = Options.within("maxColumns", count, 1, Integer.MAX_VALUE));
    }

    /** Sets the limit on the levels of objects and arrays in a row, itself included, which is 200 at first. */
    public Json maxDepth(int levels) {
        return with(copy -> copy.maxDepth = Options.within("maxDepth", levels, 1, DEEPEST));
    }

    /** Returns these options without the location, for whatever reads or writes files of any format. */
    public FileFormat format() {
        return new JsonFormat(settings);
    }

    @Override
    public String name() {
        return Locations.withoutSecrets(location);
    }

    @Override
    public RowType discover() throws IOException {
        if (text != null) {
            return Inference.of(List.of(new Input.Text(location, text)), settings);
        }
        return new FileSource(location, format()).discover();
    }

    @Override
    public Scan plan(ScanRequest request) throws IOException {
        return text != null
                ? JsonSplit.plan(new Input.Text(location, text), settings, request)
                : new FileSource(location, format()).plan(request);
    }

    @Override
    public void check(RowType rowType) throws IOException {
        sink().check(rowType);
    }

    @Override
    public Staging begin(RowType rowType) throws IOException {
        return sink().begin(rowType);
    }

    @Override
    public String toString() {
        return name();
    }

    Json with(Consumer<Settings> change) {
        return new Json(location, text, settings.with(change));
    }

    private Sink sink() {
        if (text != null) {
            throw new ValidationException("Json.text is only a source; Json.toText spells a record as a string");
        }
        return new FileSink(new DataFile(location), format());
    }
}
