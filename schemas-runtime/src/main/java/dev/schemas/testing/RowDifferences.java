package dev.schemas.testing;

import dev.schemas.Table;
import dev.schemas.TableColumn;
import dev.schemas.error.Messages;
import dev.schemas.type.ListType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rows and cells in which two tables of the same columns differ. */
final class RowDifferences {
    private static final int MOST = 20;
    private static final Object NULL = Optional.empty();

    private final List<TableColumn<Object>> expected;
    private final List<TableColumn<Object>> actual;
    private final List<List<Object>> expectedRows;
    private final List<List<Object>> actualRows;
    private final double tolerance;

    RowDifferences(Table<?> expected, Table<?> actual, double tolerance) {
        this.expected = columns(expected);
        this.actual = columns(actual);
        this.expectedRows = rows(this.expected, expected.size());
        this.actualRows = rows(this.actual, actual.size());
        this.tolerance = tolerance;
    }

    List<String> list(boolean ordered) {
        boolean sameSize = expectedRows.size() == actualRows.size();
        List<String> cells = ordered && sameSize ? capped(cells()) : List.of();
        if (ordered && sameSize && cells.isEmpty()) {
            return cells;
        }
        List<String> unmatched = unmatched();
        if (!sameSize) {
            unmatched.add(0, "expected " + expectedRows.size() + " rows, but found " + actualRows.size());
        } else if (ordered) {
            return unmatched.isEmpty()
                    ? List.of("the rows are the same, but in another order; sort the flow, or use inAnyOrder()")
                    : cells;
        }
        return capped(unmatched.stream());
    }

    private static List<String> capped(Stream<String> lines) {
        List<String> first = new ArrayList<>(lines.limit(MOST + 1).toList());
        if (first.size() > MOST) {
            first.set(MOST, "and more");
        }
        return first;
    }

    private Stream<String> cells() {
        return IntStream.range(0, actualRows.size())
                .boxed()
                .flatMap(row -> IntStream.range(0, actual.size())
                        .filter(i -> !near(
                                expectedRows.get(row).get(i),
                                actualRows.get(row).get(i)))
                        .mapToObj(
                                i -> "row " + row + ", " + actual.get(i).field().column() + ": expected "
                                        + show(expected, i, row) + ", but found " + show(actual, i, row)));
    }

    /** Pairs equal rows by hashing, and then what is left by tolerance. */
    private List<String> unmatched() {
        Map<List<Object>, Deque<Integer>> waiting = new HashMap<>();
        for (int row = 0; row < actualRows.size(); row++) {
            waiting.computeIfAbsent(actualRows.get(row), key -> new ArrayDeque<>())
                    .add(row);
        }
        List<Integer> missing = new ArrayList<>();
        for (int row = 0; row < expectedRows.size(); row++) {
            Deque<Integer> equal = waiting.get(expectedRows.get(row));
            if (equal == null || equal.poll() == null) {
                missing.add(row);
            }
        }
        Set<Integer> extra = new TreeSet<>();
        waiting.values().forEach(extra::addAll);
        if (tolerance > 0) {
            missing = pairNearRows(missing, extra);
        }
        List<String> lines = new ArrayList<>();
        missing.stream().limit(MOST + 1).forEach(row -> lines.add("missing row " + row + ": " + show(expected, row)));
        extra.stream().limit(MOST + 1).forEach(row -> lines.add("unexpected row " + row + ": " + show(actual, row)));
        return lines;
    }

    /** Takes the rows that find a partner out of {@code extra}, and returns the missing rows that find none. */
    private List<Integer> pairNearRows(List<Integer> missing, Set<Integer> extra) {
        Map<List<Object>, Set<Integer>> candidates = new HashMap<>();
        extra.stream()
                .sorted(byFloating(actualRows))
                .forEach(row -> candidates
                        .computeIfAbsent(exactPart(actualRows.get(row)), key -> new LinkedHashSet<>())
                        .add(row));
        List<Integer> left = new ArrayList<>();
        for (int row : missing.stream().sorted(byFloating(expectedRows)).toList()) {
            Set<Integer> similar = candidates.getOrDefault(exactPart(expectedRows.get(row)), new HashSet<>());
            Optional<Integer> partner = similar.stream()
                    .filter(other -> near(expectedRows.get(row), actualRows.get(other)))
                    .findFirst();
            partner.ifPresent(similar::remove);
            partner.ifPresentOrElse(extra::remove, () -> left.add(row));
            if (left.size() > MOST) {
                break;
            }
        }
        Collections.sort(left);
        return left;
    }

    private Comparator<Integer> byFloating(List<List<Object>> rows) {
        return Comparator.comparing(
                row -> rows.get(row).stream()
                        .filter(Double.class::isInstance)
                        .mapToDouble(Double.class::cast)
                        .toArray(),
                Arrays::compare);
    }

    private static List<Object> exactPart(List<Object> row) {
        return row.stream()
                .filter(value -> !(value instanceof Double || value instanceof List || value instanceof Map))
                .toList();
    }

    private boolean near(@Nullable Object a, @Nullable Object b) {
        if (a instanceof List<?> x && b instanceof List<?> y) {
            return x.size() == y.size() && IntStream.range(0, x.size()).allMatch(i -> near(x.get(i), y.get(i)));
        }
        if (a instanceof Map<?, ?> x && b instanceof Map<?, ?> y) {
            return x.keySet().equals(y.keySet()) && x.keySet().stream().allMatch(key -> near(x.get(key), y.get(key)));
        }
        return Objects.equals(a, b) || (a instanceof Double x && b instanceof Double y && Math.abs(x - y) <= tolerance);
    }

    private static List<TableColumn<Object>> columns(Table<?> table) {
        return IntStream.range(0, table.rowType().size())
                .mapToObj(table::column)
                .toList();
    }

    private List<List<Object>> rows(List<TableColumn<Object>> columns, int size) {
        boolean[] floating = new boolean[columns.size()];
        for (int i = 0; i < floating.length; i++) {
            floating[i] = isFloating(expected.get(i).field().type())
                    || isFloating(actual.get(i).field().type());
        }
        return IntStream.range(0, size)
                .mapToObj(row -> IntStream.range(0, floating.length)
                        .mapToObj(i -> plain(columns.get(i).get(row), floating[i]))
                        .toList())
                .toList();
    }

    private static boolean isFloating(Type type) {
        return type instanceof ListType list ? isFloating(list.element()) : type.isFloating();
    }

    /** Returns an object that equals another exactly when the values are the same. A float is what it prints as. */
    private static Object plain(@Nullable Object value, boolean floating) {
        if (value instanceof List<?> list) {
            return list.stream().map(element -> plain(element, floating)).toList();
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .collect(Collectors.toMap(
                            entry -> plain(entry.getKey(), false), entry -> plain(entry.getValue(), false)));
        }
        if (value instanceof Number number) {
            return floating || value instanceof Double || value instanceof Float
                    ? (Object) (Double.parseDouble(number.toString()) + 0.0)
                    : new BigDecimal(number.toString()).stripTrailingZeros();
        }
        return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : Objects.requireNonNullElse(value, NULL);
    }

    private String show(List<TableColumn<Object>> columns, int row) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).field().column() + ": " + show(columns, i, row))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private String show(List<TableColumn<Object>> columns, int index, int row) {
        if (actual.get(index).field().has(Trait.Sensitive.class)
                || expected.get(index).field().has(Trait.Sensitive.class)) {
            return Messages.HIDDEN;
        }
        String text = columns.get(index).show(row);
        return text != null && columns.get(index).field().type().isTextual()
                ? Messages.quote(text)
                : String.valueOf(text);
    }
}
