package dev.schemas.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.bind.Documents;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import dev.schemas.error.RawRow;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.vector.StructVector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.IntStream;

/** Turns blocks of one document into bound batches. Safe on any thread. */
final class RowDecoder {
    private final String source;
    private final Settings settings;
    private final RowType declared;
    private final Binding binding;
    private final Deque<StructReader> free = new ConcurrentLinkedDeque<>();

    /** Refuses a field whose pattern or default does not suit it. */
    RowDecoder(String source, Settings settings, ScanRequest request) {
        this.source = source;
        this.settings = settings;
        this.declared = request.rowType();
        this.binding = Binding.of(source, (RowType) Documents.stored(declared), request);
        free.push(newReader());
    }

    static boolean hasSecrets(RowType type) {
        return type.anyField(field -> field.has(Trait.Sensitive.class));
    }

    /** Reads rejected rows again. A text may hold several, one after the other. */
    static RawRowDecoder ofRejects(String source, String layout, ScanRequest request) throws IOException {
        Settings settings = new Settings();
        settings.trim = new ObjectMapper().readTree(layout).path("trim").asBoolean();
        // The row is in the reject file for a reason, so it is not held to the limit again.
        settings.maxRowBytes = Integer.MAX_VALUE;
        settings.maxDepth = 1001;
        return (text, rejects) -> {
            InputStream in = new ByteArrayInputStream(("<rows>" + text + "</rows>").getBytes(UTF_8));
            List<Nodes> blocks = new ArrayList<>();
            try (RowReader rows =
                    new RowReader(new Document(source, in, settings, true), Selector.atDepth("*", 2), settings)) {
                for (Nodes block = rows.next(Long.MAX_VALUE); block != null; block = rows.next(Long.MAX_VALUE)) {
                    blocks.add(block);
                }
            } catch (DataException damage) {
                blocks.clear();
            }
            if (blocks.isEmpty()) {
                rejects.add(
                        0,
                        new BadRow(
                                new Origin(source, Origin.Unit.LINE, 1),
                                null,
                                null,
                                "the row is not a well-formed element",
                                null,
                                new RawRow(text, "xml", layout)));
            }
            RowDecoder decoder = new RowDecoder(source, settings, request);
            return Batch.concat(
                    request.rowType(),
                    blocks.stream().map(block -> decoder.decode(block, rejects)).toList());
        };
    }

    StructReader newReader() {
        boolean sampled =
                declared.size() > 0 && declared.fields().stream().allMatch(field -> field.has(Trait.Sampled.class));
        return new StructReader(declared, new ValueReader.Context(settings, sampled));
    }

    Batch decode(Nodes block, Rejects rejects) {
        StructReader reader = Objects.requireNonNullElseGet(free.poll(), this::newReader);
        Origins origins = Origins.lines(source, block.lines());
        BatchFaults faults = new BatchFaults(
                origins,
                row -> new RawRow(
                        Markup.element(block, block.root(row)), "xml", settings.trim ? "{\"trim\":true}" : "{}"));
        int[] roots = IntStream.range(0, block.rows()).map(block::root).toArray();
        StructVector rows = reader.read(
                        block,
                        roots,
                        (row, column, value, rule, cause) -> faults.report(
                                row, column, value, column == null && value == null ? "the row " + rule : rule, cause))
                .asStructs();
        free.push(reader);
        return binding.apply(
                new Batch(
                        block.rows(),
                        binding.storedColumns().stream().map(rows::child).toList(),
                        origins),
                faults,
                rejects);
    }
}
