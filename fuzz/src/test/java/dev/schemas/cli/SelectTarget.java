package dev.schemas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.buckets.BucketJoin;
import dev.schemas.error.ValidationException;
import dev.schemas.fuzz.Target;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.util.List;
import java.util.stream.Stream;

/** The value of {@code join --select}, against inputs whose columns have awkward names. */
public final class SelectTarget implements Target {
    private final Flow<Row> joined;
    private final Selection selection;

    public SelectTarget() {
        Flow<Row> left = input("id", "name", "a.b", "known as", "x as y", "1.name", "Name");
        Flow<Row> right = input("id", "name", "currency", "0", "gr\u00f6\u00dfe", "a");
        BucketJoin join = BucketJoin.create().with(left).with(right);
        joined = join.rows(BucketJoin.Kind.LEFT);
        selection =
                new Selection(List.of(left.rowType().columns(), right.rowType().columns()), join.columns());
    }

    @Override
    public List<byte[]> seeds() {
        return Stream.of("name as country, 1.currency", "0.id,name_1 AS n", "a.b, x as y as z, known as", "1.0, 1.name")
                .map(list -> list.getBytes(UTF_8))
                .toList();
    }

    @Override
    public void parse(byte[] input) {
        String list = new String(input, UTF_8);
        List<String> columns;
        try {
            columns = selection.apply(list, joined).rowType().columns();
        } catch (UsageException refusal) {
            throw new ValidationException(refusal.getMessage(), refusal.getCause());
        }
        if (columns.size() != list.split(",", -1).length) {
            throw new AssertionError(list + " selects " + columns);
        }
    }

    private static Flow<Row> input(String... columns) {
        return Flow.of(
                new RowType(Stream.of(columns)
                        .map(name -> Field.optional(name, Scalar.TEXT))
                        .toList()),
                List.of());
    }
}
