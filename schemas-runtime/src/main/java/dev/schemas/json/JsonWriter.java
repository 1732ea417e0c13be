package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.error.DataException;
import dev.schemas.file.FormatWriter;
import dev.schemas.json.Settings.Form;
import dev.schemas.text.JsonOutput;
import dev.schemas.text.JsonPrinter;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Writes one file, with a row on each line. Batches are turned into bytes in parallel, and then only copied out. */
final class JsonWriter implements FormatWriter<JsonWriter.Encoded> {
    private final OutputStream out;
    private final Form form;
    private final JsonPrinter printer;
    private final Queue<JsonOutput> freeBuffers = new ConcurrentLinkedQueue<>();
    private long rows;

    /** Some rows. In an array each has a comma before it, which the first of the file loses. */
    record Encoded(JsonOutput text, int rows) {}

    JsonWriter(OutputStream out, RowType rowType, Settings settings) {
        this.out = out;
        this.form = settings.form;
        this.printer = JsonPrinter.of(rowType, settings.typeKey, settings.omitNulls);
    }

    @Override
    public Encoded prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        JsonPrinter.Prepared prepared = printer.prepare(batch.columns(), batch.size(), faults);
        faults.sendTo(Rejects.THROW);
        JsonOutput text = Objects.requireNonNullElseGet(freeBuffers.poll(), () -> new JsonOutput(64 * batch.size()));
        for (int row = 0; row < batch.size(); row++) {
            if (form == Form.ARRAY) {
                text.append(',');
                text.append('\n');
            }
            prepared.write(row, text);
            if (form != Form.ARRAY) {
                text.append('\n');
            }
        }
        return new Encoded(text, batch.size());
    }

    @Override
    public void append(Encoded encoded) throws IOException {
        JsonOutput text = encoded.text();
        if (form == Form.ARRAY && rows == 0 && encoded.rows() > 0) {
            text.bytes()[0] = '[';
        }
        rows += encoded.rows();
        if (form == Form.DOCUMENT && rows > 1) {
            throw notOneRow("more");
        }
        out.write(text.bytes(), 0, text.length());
        if (text.bytes().length <= 4 * Batch.TARGET_BYTES) {
            text.clear();
            freeBuffers.add(text);
        }
    }

    @Override
    public void finish() throws IOException {
        if (form == Form.ARRAY) {
            out.write((rows == 0 ? "[]\n" : "\n]\n").getBytes(UTF_8));
        } else if (form == Form.DOCUMENT && rows == 0) {
            throw notOneRow("none");
        }
    }

    private static DataException notOneRow(String found) {
        return new DataException(
                "document() writes exactly one row, but the flow has " + found + "; write it with array() or lines()");
    }
}
