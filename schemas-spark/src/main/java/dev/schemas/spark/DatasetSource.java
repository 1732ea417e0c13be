package dev.schemas.spark;

import dev.schemas.bind.Binding;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructField;

/** The rows of one of Spark's datasets, which is asked only for the columns that a job reads. */
record DatasetSource(Dataset<Row> dataset) implements Source {
    static final String NAME = "the Dataset";

    /** All rows. Spark's engine reads each partition where it lies; any other has them brought to the driver in turn. */
    record Whole(RDD<InternalRow> rdd, SparkRowReader reader) implements Split {
        @Override
        public String name() {
            return NAME;
        }

        List<Input> partitions() {
            return Arrays.stream(rdd.partitions())
                    .<Input>map(partition -> new Input.Foreign(rdd, partition, reader))
                    .toList();
        }

        @Override
        public SplitReader open(TaskContext context) throws IOException {
            return reader.split(
                            NAME, () -> rdd.toJavaRDD().map(InternalRow::copy).toLocalIterator())
                    .open(context);
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public RowType discover() {
        return new RowType(Arrays.stream(dataset.schema().fields())
                .map(SparkTypes::fromSpark)
                .toList());
    }

    @Override
    public Scan plan(ScanRequest request) {
        StructField[] all = dataset.schema().fields();
        ColumnMatch match = ColumnMatch.of(NAME, List.of(dataset.columns()), request.rowType());
        // A column that no field takes may be of any type.
        RowType stored = new RowType(Arrays.stream(all)
                .map(field -> match.unmatchedColumns().contains(field.name())
                        ? Field.optional(field.name(), Scalar.BINARY)
                        : SparkTypes.fromSpark(field))
                .toList());
        Binding binding = Binding.of(NAME, stored, request);
        // By position, since names may repeat or hold dots.
        Dataset<Row> read = dataset.toDF(
                        IntStream.range(0, all.length).mapToObj(i -> "c" + i).toArray(String[]::new))
                .select(binding.storedColumns().stream()
                        .map(i -> functions.col("c" + i))
                        .toArray(Column[]::new));
        SparkRowReader reader = new SparkRowReader(
                new RowType(binding.storedColumns().stream().map(stored::field).toList()), binding);
        return new Scan(
                List.of(new Whole(read.queryExecution().toRdd(), reader)),
                binding.ignoredColumns(),
                binding.absentFields());
    }
}
