package dev.schemas.buckets;

import static dev.schemas.Exprs.coalesce;
import static dev.schemas.Exprs.col;

import dev.schemas.Fields;
import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.BoolExpr;
import dev.schemas.expr.Col;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins any number of inputs on their keys, from left to right. Folders of {@link Buckets} that match are joined bucket
 * by bucket, and anything else by an ordinary join, with the same rows as the result.
 *
 * <p>The result has every column of every input. One whose name an earlier input has too gets the number of its input,
 * counted from 0: {@code name_1}. Null keys never match, and the rows come in no promised order.
 */
public final class BucketJoin {
    private final List<Side> sides;

    /** Which rows are kept without a match. */
    public enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }

    private record Side(
            Flow<?> rows, List<Integer> keys, @Nullable Buckets buckets) {
        Type keyType(int key) {
            return rows.rowType().field(keys.get(key)).type();
        }

        Flow<?> part(int part, int parts) {
            return buckets == null ? rows : buckets.rows(part, parts);
        }
    }

    private BucketJoin(List<Side> sides) {
        this.sides = sides;
    }

    /** Returns a join with no inputs yet. */
    public static BucketJoin create() {
        return new BucketJoin(List.of());
    }

    /** Adds a folder, with the key by which it is partitioned. */
    public BucketJoin with(Buckets buckets) {
        return with(buckets.rows(), buckets.keys(), buckets);
    }

    /** Adds any rows, with these columns as the key, or else the first. */
    public BucketJoin with(Flow<?> rows, String... keys) {
        return with(rows, List.of(keys), null);
    }

    private BucketJoin with(Flow<?> rows, List<String> names, @Nullable Buckets buckets) {
        String place = "join: input " + sides.size();
        List<Integer> keys = KeyColumns.find(place, rows.rowType(), names);
        if (!sides.isEmpty() && keys.size() != sides.get(0).keys().size()) {
            Side first = sides.get(0);
            throw new ValidationException(place + " has the key " + KeyColumns.names(rows.rowType(), keys)
                    + ", and input 0 has " + KeyColumns.names(first.rows().rowType(), first.keys())
                    + "; name as many columns for each");
        }
        return new BucketJoin(Stream.concat(sides.stream(), Stream.of(new Side(rows, keys, buckets)))
                .toList());
    }

    /**
     * Returns in how many separate parts the join runs: the greatest common divisor of the folders' counts, or 1 if an
     * input is no folder or hashes its keys differently.
     */
    public int parts() {
        BigInteger common = BigInteger.ZERO;
        for (Side side : sides) {
            Buckets buckets = side.buckets();
            if (buckets == null || !buckets.hasKnownHash() || !hashesAsFirst(side)) {
                return 1;
            }
            common = common.gcd(BigInteger.valueOf(buckets.count()));
        }
        return Math.max(1, common.intValue());
    }

    /** Returns, for each input, the names that its columns have in the result. */
    public List<List<String>> columns() {
        Set<String> reserved = new HashSet<>();
        sides.forEach(side -> reserved.addAll(side.rows().rowType().columns()));
        Set<String> seen = new HashSet<>();
        List<List<String>> result = new ArrayList<>();
        for (Side side : sides) {
            List<String> names = new ArrayList<>();
            for (String column : side.rows().rowType().columns()) {
                names.add(seen.add(column) ? column : numbered(column, result.size(), reserved));
            }
            result.add(List.copyOf(names));
        }
        return List.copyOf(result);
    }

    /** Returns the joined rows. */
    public Flow<Row> rows(Kind kind) {
        if (sides.size() < 2) {
            throw new ValidationException("join: give at least two inputs, not " + sides.size());
        }
        List<List<String>> names = columns();
        int parts = parts();
        Flow<Row> all = joinPart(kind, names, 0, parts);
        for (int part = 1; part < parts; part++) {
            all = all.union(joinPart(kind, names, part, parts));
        }
        return all;
    }

    private Flow<Row> joinPart(Kind kind, List<List<String>> names, int part, int parts) {
        Flow<Row> joined = renamed(sides.get(0).part(part, parts), names.get(0));
        List<Col> keys = keyColumns(sides.get(0), names.get(0));
        for (int input = 1; input < sides.size(); input++) {
            Flow<Row> next = renamed(sides.get(input).part(part, parts), names.get(input));
            List<Col> nextKeys = keyColumns(sides.get(input), names.get(input));
            BoolExpr equal = keys.get(0).eq(nextKeys.get(0));
            for (int key = 1; key < keys.size(); key++) {
                equal = equal.and(keys.get(key).eq(nextKeys.get(key)));
            }
            joined = switch (kind) {
                case INNER -> joined.join(next, equal);
                case LEFT -> joined.leftJoin(next, equal);
                case RIGHT -> joined.rightJoin(next, equal);
                case FULL -> joined.fullJoin(next, equal);
            };
            if (kind == Kind.RIGHT || kind == Kind.FULL) {
                // A row that the earlier inputs lack must still meet those of the later ones.
                for (int key = 0; key < keys.size(); key++) {
                    keys.set(key, coalesce(keys.get(key), nextKeys.get(key)));
                }
            }
        }
        return joined;
    }

    private boolean hashesAsFirst(Side side) {
        return IntStream.range(0, side.keys().size())
                .allMatch(key -> KeyHash.agree(side.keyType(key), sides.get(0).keyType(key)));
    }

    private static String numbered(String column, int input, Set<String> reserved) {
        StringBuilder name = new StringBuilder(column);
        do {
            name.append('_').append(input);
        } while (!reserved.add(name.toString()));
        return name.toString();
    }

    private static Flow<Row> renamed(Flow<?> rows, List<String> names) {
        List<String> columns = rows.rowType().columns();
        return rows.rename(Fields.all(), column -> names.get(columns.indexOf(column)));
    }

    /** One code such as {@code A7}, or no row at all, makes a file's column of ids text, so integers meet text as text. */
    private List<Col> keyColumns(Side side, List<String> names) {
        List<Col> columns = new ArrayList<>();
        for (int key = 0; key < side.keys().size(); key++) {
            int index = key;
            Col column = col(names.get(side.keys().get(key)));
            boolean spelt = side.keyType(key).isInteger()
                    && sides.stream().anyMatch(other -> other.keyType(index) == Scalar.TEXT);
            columns.add(spelt ? column.cast(Scalar.TEXT) : column);
        }
        return columns;
    }
}
