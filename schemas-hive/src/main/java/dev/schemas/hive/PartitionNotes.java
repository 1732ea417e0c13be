package dev.schemas.hive;

import dev.schemas.batch.Batch;
import dev.schemas.file.internal.PartitionNames;
import dev.schemas.io.Receipt;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.vector.BytesVector;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Notes the partitions that one task has rows for. Its receipt lists their number, their names and then the files' parts. */
final class PartitionNotes implements TableRows.Watcher {
    private final RowType type;
    private final List<Field> keys;
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    /** Takes rows whose last columns are the keys. */
    PartitionNotes(RowType type, List<Field> keys) {
        this.type = type;
        this.keys = keys;
    }

    static Stream<Partition> partitions(Receipt signed) {
        return signed.parts().subList(1, end(signed)).stream().map(Partition::new);
    }

    static Receipt ofFiles(Receipt signed) {
        return new Receipt(signed.parts().subList(end(signed), signed.parts().size()));
    }

    private static int end(Receipt signed) {
        return 1 + Integer.parseInt(signed.parts().get(0));
    }

    @Override
    public void see(Batch batch) {
        List<BytesVector> texts = IntStream.range(type.size() - keys.size(), type.size())
                .mapToObj(i -> TextPrinter.of(type.field(i)).print(batch.column(i)))
                .toList();
        for (int row = 0; row < batch.size() && !keys.isEmpty(); row++) {
            StringJoiner partition = new StringJoiner("/");
            for (int i = 0; i < keys.size(); i++) {
                partition.add(PartitionNames.folder(
                        keys.get(i),
                        texts.get(i).isNull(row) ? null : texts.get(i).string(row)));
            }
            names.add(partition.toString());
        }
    }

    @Override
    public Receipt sign(Receipt receipt) {
        return new Receipt(Stream.of(List.of(Integer.toString(names.size())), names, receipt.parts())
                .flatMap(Collection::stream)
                .toList());
    }
}
