package dev.schemas.json;

import com.fasterxml.jackson.core.JsonFactory;
import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.bind.Documents;
import dev.schemas.error.RawRow;
import dev.schemas.io.Chunk;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Turns rows of a block into a bound batch. Safe on any thread. */
final class BatchDecoder {
    private final RowType spelt;
    private final @Nullable String layout;
    private final Settings settings;
    private final Binding binding;
    private final JsonFactory factory;
    private final boolean hasSecrets;
    private final int mostRows;
    // Last in, first out, since what was used last is still in the cache.
    private final Deque<Collector> free = new ConcurrentLinkedDeque<>();

    /**
     * Prepares to read rows whose keys and values are spelt as the fields of {@code spelt}, and to bind them.
     *
     * @param layout what a bad row is kept with, or null if the settings tell it
     */
    BatchDecoder(String source, Settings settings, RowType spelt, ScanRequest request, @Nullable String layout) {
        this.spelt = spelt;
        this.layout = layout;
        this.settings = settings;
        this.binding = Binding.of(source, (RowType) Documents.stored(spelt), request);
        this.factory = settings.newFactory();
        this.hasSecrets = hasSecrets(spelt);
        this.mostRows = mostRows(spelt);
    }

    static int mostRows(RowType type) {
        List<Field> all = new ArrayList<>();
        addFields(type, all);
        int byBytes = 4 * Batch.TARGET_BYTES / Long.BYTES / Math.max(1, all.size());
        return Math.max(1, Math.min(Batch.TARGET_ROWS, byBytes));
    }

    /**
     * Checks that what a job asks for can be read.
     *
     * @throws dev.schemas.error.ValidationException if a field's pattern or default does not suit it
     */
    static void check(String source, Settings settings, ScanRequest request) {
        Binding.of(source, (RowType) Documents.stored(request.rowType()), request);
        Reading.rows(request.rowType(), settings, null);
    }

    /** Returns the chunk that decodes a block. */
    Chunk chunkOf(Block block) {
        int batches = (block.count() + mostRows - 1) / mostRows;
        AtomicInteger done = new AtomicInteger();
        return rejects -> {
            int from = (int) ((long) block.count() * done.get() / batches);
            int to = (int) ((long) block.count() * done.incrementAndGet() / batches);
            return from >= block.count() ? null : decode(block, from, to, block.origins(from), rejects);
        };
    }

    Batch decode(Block block, int from, int to, Origins origins, Rejects rejects) throws IOException {
        Collector rows = Objects.requireNonNullElseGet(free.poll(), () -> Reading.rows(spelt, settings, null));
        BatchFaults faults = new BatchFaults(
                origins,
                row -> new RawRow(
                        block.text(from + row), "json", layout != null ? layout : RawRows.layoutOf(settings)));
        try (RowParser parser = new RowParser(factory, block, from, to, hasSecrets)) {
            RowParser.Target target = rows::read;
            for (int row = from; row < to; row++) {
                if (parser.readPlain(row, target)) {
                    continue;
                }
                rows.truncate(row - from);
                String rule = parser.read(row, target);
                if (rule != null) {
                    faults.report(row - from, null, rule);
                    rows.truncate(row - from);
                    rows.appendNull();
                }
            }
        }
        Batch read = take(rows, binding, origins, faults);
        // Collectors that grew for one huge row are not worth keeping.
        if (block.data().length <= Batch.TARGET_BYTES) {
            free.push(rows);
        }
        return binding.apply(read, faults, rejects);
    }

    /** Empties a collector of rows into a batch of the columns that a binding takes. */
    static Batch take(Collector rows, Binding binding, Origins origins, BatchFaults faults) {
        StructVector read = rows.build((row, column, value, rule, cause) -> faults.report(
                        row, column, value, column == null && value == null ? "the row " + rule : rule, cause))
                .asStructs();
        rows.truncate(0);
        List<Vector> columns = binding.storedColumns().stream().map(read::child).toList();
        return new Batch(read.size(), columns, origins);
    }

    static boolean hasSecrets(RowType type) {
        return type.anyField(field -> field.has(Trait.Sensitive.class));
    }

    private static void addFields(Type type, List<Field> all) {
        if (type instanceof RowType row) {
            all.addAll(row.fields());
            row.fields().forEach(field -> addFields(field.type(), all));
        } else if (type instanceof ListType list) {
            addFields(list.element(), all);
        } else if (type instanceof MapType map) {
            addFields(map.key(), all);
            addFields(map.value(), all);
        }
    }
}
