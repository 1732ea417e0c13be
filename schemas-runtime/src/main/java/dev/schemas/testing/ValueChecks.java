package dev.schemas.testing;

import static dev.schemas.testing.Trial.require;
import static dev.schemas.testing.Trial.requireFailure;
import static dev.schemas.testing.Trial.requireSame;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.dataset.Dataset;
import dev.schemas.error.DataException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Each type and value reads back the same, or is refused. */
final class ValueChecks {
    static final List<Clause> ALL = List.of(
            new Clause("random rows of random types read back the same", ValueChecks::randomRows),
            new Clause("every flat type reads back the same", ValueChecks::flatTypes),
            new Clause("random rows read back from random partitions", ValueChecks::partitions),
            new Clause("awkward text stays as it is", ValueChecks::awkwardText),
            new Clause("types that cannot be held are refused before the write", ValueChecks::refusedTypes),
            new Clause("values that cannot be held fail the write", ValueChecks::refusedValues));

    private static final List<@Nullable String> AWKWARD = Arrays.asList(
            "", " ", "\"", "'", ",", ";", "\t", "|", "\n", "\r", "\r\n", "\\", "\\N", "NA", "null", "NULL", "#", "=1+1",
            "\0", "\ufeff", "\u2028", "é", "😀", "007", "1e5", "true", "{", "[", "sep=;", "a", "<", "&", null);

    private ValueChecks() {}

    private static void randomRows(Trial trial) {
        for (int seed = 0; seed < trial.subject().seeds(); seed++) {
            RandomData random = trial.subject().random(seed);
            RowType type = trial.subject().randomType(random);
            List<Row> rows = random.rows(type, seed % 12 == 11 ? 5000 : seed % 12 * 9);
            String location = trial.write("" + seed, type, rows);
            requireSame(
                    Job.create().threads(1 + seed % 3).toList(Flow.read(location, type)),
                    rows,
                    "seed " + seed + ", " + type);
        }
    }

    private static void flatTypes(Trial trial) {
        RandomData random = trial.subject().random(3);
        RowType type = random.everyFlatType();
        trial.roundTrip("a", type, random.rows(type, 200));
    }

    private static void partitions(Trial trial) {
        for (int seed = 0; seed < trial.subject().seeds(); seed++) {
            RandomData random = trial.subject().random(1000L + seed);
            List<Field> fields =
                    new ArrayList<>(trial.subject().randomType(random).fields());
            List<Field> keys = random.everyFlatType().fields().stream()
                    .filter(field -> field.type() != Scalar.BINARY && field.type() != Scalar.JSON)
                    .toList();
            Field key = keys.get(seed % keys.size());
            fields.add(seed % 3, key);
            RowType type = new RowType(fields);
            RowType stored = new RowType(
                    fields.stream().filter(field -> !field.equals(key)).toList());
            List<Row> rows = random.rows(type, 12).stream()
                    .filter(row -> !"".equals(row.get(key.column())) && holds(trial, stored, row))
                    .toList();
            String location = trial.folder() + "/" + seed;
            Flow.of(type, rows)
                    .write(Dataset.of(location, trial.extension())
                            .partitionBy(key.column())
                            .maxOpenFiles(2));
            List<Row> found = Flow.read(location, type).toList();
            require(
                    counts(found).equals(counts(rows)),
                    "seed " + seed + ", " + type + "\nexpected, in any order: " + rows + "\nbut found: " + found);
        }
    }

    private static Map<Row, Long> counts(List<Row> rows) {
        return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
    }

    private static void awkwardText(Trial trial) {
        RowType pair = RowType.of(Field.optional("a", Scalar.TEXT), Field.optional("b", Scalar.TEXT));
        RowType single = RowType.of(pair.field(0));
        List<Row> pairs = new ArrayList<>();
        List<Row> singles = new ArrayList<>();
        for (String first : AWKWARD) {
            singles.add(Row.of(single, new @Nullable Object[] {first}));
            for (String second : AWKWARD) {
                pairs.add(Row.of(pair, first, second));
                pairs.add(Row.of(pair, first + second, second + first + second));
            }
        }
        trial.roundTrip(
                "a", pair, pairs.stream().filter(row -> holds(trial, pair, row)).toList());
        trial.roundTrip(
                "b",
                single,
                singles.stream().filter(row -> holds(trial, single, row)).toList());
    }

    /** Tells whether some of a row's fields can be held, each and together. */
    private static boolean holds(Trial trial, RowType type, Row row) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (Field field : type.fields()) {
            Object value = row.get(field.column());
            if (value != null && trial.subject().refusedValues().test(field.type(), value)) {
                return false;
            }
            members.put(field.column(), value);
        }
        return !trial.subject().refusedValues().test(type, members);
    }

    private static List<Field> someFields(RandomData random, int seeds) {
        List<Field> fields = new ArrayList<>(random.everyFlatType().fields());
        for (int i = 0; i < seeds; i++) {
            fields.addAll(random.rowType(2).fields());
        }
        return fields;
    }

    private static void refusedTypes(Trial trial) {
        Subject subject = trial.subject();
        for (Field field : someFields(new RandomData(0), subject.seeds())) {
            if (subject.shouldRefuse(field.type())) {
                require(!subject.accepts(field), "checkWritable should refuse " + field);
            } else {
                require(field.type().isNested() || subject.accepts(field), "checkWritable should accept " + field);
            }
        }
    }

    private static void refusedValues(Trial trial) throws IOException {
        Subject subject = trial.subject();
        Map<Type, List<Object>> refused = new LinkedHashMap<>();
        for (String text : AWKWARD) {
            if (text != null && subject.refusedValues().test(Scalar.TEXT, text)) {
                refused.computeIfAbsent(Scalar.TEXT, absent -> new ArrayList<>())
                        .add(text);
            }
        }
        for (int seed = 0; seed < subject.seeds(); seed++) {
            RandomData random = new RandomData(seed, subject.refusedTypes().negate(), (type, value) -> {
                if (!subject.refusedValues().test(type, value)) {
                    return true;
                }
                List<Object> samples = refused.computeIfAbsent(type, absent -> new ArrayList<>());
                if (samples.size() < (type.isNested() ? 1 : 8)) {
                    samples.add(value);
                }
                return false;
            });
            random.maps(
                    new RowType(someFields(random, 1).stream()
                            .filter(subject::accepts)
                            .toList()),
                    10);
        }
        refused.forEach((type, values) -> values.forEach(value -> {
            RowType rowType = type instanceof RowType whole ? whole : RowType.of(Field.optional("v", type));
            Row row = Row.of(
                    rowType,
                    type instanceof RowType ? ((Map<?, ?>) value).values().toArray() : new Object[] {value});
            if (subject.accepts(rowType, "")) {
                requireFailure(
                        "writing " + row + " as " + rowType,
                        () -> Flow.of(rowType, List.of(row)).write(trial.file("a")),
                        DataException.class);
            }
        }));
        requireSame(trial.tree(), List.of(trial.folder()), "what the failed writes left");
    }
}
