package dev.schemas.contract;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.dataset.Dataset;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A program that writes one generation of rows after another, until it is killed. Each generation replaces a file, a
 * dataset and some partitions of another, and is appended to a third.
 */
public final class EndlessWriter {
    static final int ROWS = 60;
    static final int PARTITIONS = 6;
    static final RowType TYPE = RowType.of(
            Field.required("generation", Scalar.INT64),
            Field.required("id", Scalar.INT32),
            Field.required("part", Scalar.INT32).with(new Trait.Partition()));

    private EndlessWriter() {}

    public static void main(String[] arguments) {
        for (long generation = Long.parseLong(arguments[1]); ; generation++) {
            write(arguments[0], generation, Formats.extensions());
            System.out.println(generation);
        }
    }

    static void write(String folder, long generation, List<String> extensions) {
        Flow<Row> rows = Flow.of(
                TYPE,
                IntStream.range(0, ROWS)
                        .mapToObj(id -> Row.of(TYPE, generation, id, id % PARTITIONS))
                        .toList());
        for (String extension : extensions) {
            String base = folder + "/" + extension;
            rows.write(base + "/file." + extension);
            rows.write(Dataset.of(base + "/replaced", extension).replace());
            rows.write(Dataset.of(base + "/partitions", extension).replacePartitions());
            rows.write(Dataset.of(base + "/appended", extension).append());
        }
    }
}
