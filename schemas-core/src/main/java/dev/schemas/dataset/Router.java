package dev.schemas.dataset;

import dev.schemas.batch.Batch;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Misfit;
import dev.schemas.file.internal.PartitionNames;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Divides batches by partition. Safe on any thread. */
final class Router {
    private static final byte[] NULL = {(byte) 0xfe};
    private static final byte END = (byte) 0xff;

    private final List<Field> keyFields;
    private final List<Integer> keys;
    private final List<TextPrinter> printers;
    private final int[] stored;

    /**
     * The stored columns of a batch, with the rows of each partition together and in their order.
     *
     * @param starts where each partition's rows start, and where the last one's end
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Routed(Batch rows, List<String> partitions, int[] starts) {}

    Router(Partitioning partitioning) {
        keys = partitioning.keys();
        keyFields = partitioning.keyFields();
        // A pattern says how a text file spells a value. In a folder's name, other tools know only the plain spelling.
        printers = keyFields.stream()
                .map(field -> TextPrinter.of(field.without(Trait.Format.class)))
                .toList();
        stored = partitioning.storedIndexes();
    }

    Routed route(Batch batch) {
        int size = batch.size();
        Batch rows =
                batch.withColumns(Arrays.stream(stored).mapToObj(batch::column).toList());
        if (keys.isEmpty() || size == 0) {
            return new Routed(rows, size == 0 ? List.of() : List.of(""), new int[] {0, size});
        }
        BytesVector[] texts = new BytesVector[keys.size()];
        Arrays.setAll(texts, i -> printers.get(i).print(batch.column(keys.get(i))));
        List<String> partitions = new ArrayList<>();
        int[] partitionOf = group(batch, texts, partitions);
        int[] starts = new int[partitions.size() + 1];
        for (int partition : partitionOf) {
            starts[partition + 1]++;
        }
        for (int i = 1; i < starts.length; i++) {
            starts[i] += starts[i - 1];
        }
        if (partitions.size() == 1) {
            return new Routed(rows, partitions, starts);
        }
        int[] next = starts.clone();
        int[] order = new int[size];
        for (int row = 0; row < size; row++) {
            order[next[partitionOf[row]]++] = row;
        }
        Batch sorted = rows.gather(order, size);
        return new Routed(
                sorted.withColumns(sorted.columns().stream().map(Vector::flat).toList()), partitions, starts);
    }

    /** A row's key is its texts end to end, parted by bytes that UTF-8 never holds. */
    private int[] group(Batch batch, BytesVector[] texts, List<String> partitions) {
        int[] partitionOf = new int[batch.size()];
        Map<ByteBuffer, Integer> seen = new HashMap<>();
        ByteBuffer key = ByteBuffer.allocate(0);
        for (int row = 0; row < batch.size(); row++) {
            int length = 0;
            for (BytesVector text : texts) {
                length += 1 + (text.isNull(row) ? 1 : text.length(row));
            }
            key = length > key.capacity() ? ByteBuffer.allocate(length) : key.clear();
            for (BytesVector text : texts) {
                (text.isNull(row) ? key.put(NULL) : key.put(text.data(), text.offsets()[row], text.length(row)))
                        .put(END);
            }
            Integer partition = seen.get(key.flip());
            if (partition == null) {
                partition = partitions.size();
                seen.put(ByteBuffer.wrap(Arrays.copyOf(key.array(), length)), partition);
                partitions.add(folderOf(batch, texts, row));
            }
            partitionOf[row] = partition;
        }
        return partitionOf;
    }

    private String folderOf(Batch batch, BytesVector[] texts, int row) {
        StringBuilder folder = new StringBuilder();
        for (int i = 0; i < texts.length; i++) {
            Field field = keyFields.get(i);
            try {
                folder.append(PartitionNames.folder(field, texts[i].isNull(row) ? null : texts[i].string(row)))
                        .append('/');
            } catch (Misfit misfit) {
                throw new DataException(
                        new BadRow(batch.origins().at(row), field.column(), misfit.value(), misfit.rule(), null, null));
            }
        }
        return folder.toString();
    }
}
