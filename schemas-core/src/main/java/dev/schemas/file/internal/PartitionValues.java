package dev.schemas.file.internal;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.bind.StoredRows;
import dev.schemas.error.RawRow;
import dev.schemas.io.FilterHint;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.Comparison;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the folders of one file say of its rows.
 *
 * @param fields the indexes of the declared fields that they fill, in ascending order
 * @param declared those fields
 * @param texts their values in plain text
 * @param rest what is left to ask of the file
 */
record PartitionValues(
        List<Integer> fields,
        RowType declared,
        List<@Nullable String> texts,
        Binding binding,
        List<String> ignoredKeys,
        ScanRequest rest)
        implements Serializable {
    static PartitionValues of(String path, Map<String, @Nullable String> folders, ScanRequest request) {
        List<String> keys = List.copyOf(folders.keySet());
        ColumnMatch match = ColumnMatch.of(path, keys, request.rowType());
        List<Integer> fields = new ArrayList<>();
        List<Field> declared = new ArrayList<>();
        List<Field> stored = new ArrayList<>();
        List<@Nullable String> texts = new ArrayList<>();
        for (int i = 0; i < request.rowType().size(); i++) {
            if (match.columnOf(i) >= 0) {
                Field field = request.rowType().field(i);
                fields.add(i);
                declared.add(field.without(Trait.Format.class));
                stored.add(Field.optional(field.column(), Scalar.TEXT));
                texts.add(PartitionNames.plain(field, folders.get(keys.get(match.columnOf(i)))));
            }
        }
        RowType type = new RowType(declared);
        Binding binding = Binding.of(path, new RowType(stored), ScanRequest.all(type));
        return new PartitionValues(fields, type, texts, binding, match.unmatchedColumns(), without(fields, request));
    }

    private static ScanRequest without(List<Integer> fields, ScanRequest request) {
        List<Integer> kept = IntStream.range(0, request.rowType().size())
                .filter(i -> !fields.contains(i))
                .boxed()
                .toList();
        return new ScanRequest(
                new RowType(kept.stream().map(request.rowType()::field).toList()),
                IntStream.range(0, kept.size())
                        .filter(i -> request.used().contains(kept.get(i)))
                        .boxed()
                        .collect(Collectors.toSet()),
                request.hints().stream()
                        .filter(hint -> !fields.contains(hint.field()))
                        .map(hint -> new FilterHint(kept.indexOf(hint.field()), hint.comparison(), hint.value()))
                        .toList());
    }

    /** Tells whether no row with these values can meet all the hints. */
    boolean ruleOut(List<FilterHint> hints) {
        for (FilterHint hint : hints) {
            int index = fields.indexOf(hint.field());
            if (index >= 0 && rulesOut(declared.field(index), texts.get(index), hint)) {
                return true;
            }
        }
        return false;
    }

    private static boolean rulesOut(Field field, @Nullable String text, FilterHint hint) {
        if (text == null) {
            return field.nullable()
                    || field.trait(Trait.Default.class)
                            .filter(given -> rulesOut(field, given.literal(), hint))
                            .isPresent();
        }
        Type type = field.type();
        Vector value = PartitionNames.parse(field, text);
        if (value == null) {
            return false;
        }
        Vector wanted = Values.toVector(type, List.of(hint.value()));
        if (type.layout() == Layout.LONG) {
            return !hint.comparison()
                    .holds(Long.compare(value.asLongs().get(0), wanted.asLongs().get(0)));
        }
        boolean equality = hint.comparison() == Comparison.EQ || hint.comparison() == Comparison.NE;
        boolean byText = type == Scalar.TEXT
                || (equality
                        && (type instanceof EnumType
                                || type == Scalar.UUID
                                || type == Scalar.CHAR
                                || type == Scalar.YEAR_MONTH));
        return byText && !hint.comparison().holds(value.asBytes().compare(0, wanted.asBytes(), 0));
    }

    /** Returns a split whose batches have these fields too. */
    Split addTo(Split split) {
        return fields.isEmpty() ? split : new Filled(split, this);
    }

    /** Returns rejects that keep these values with each raw row, whose own text lacks them. */
    Rejects marking(Rejects rejects) {
        return (ordinal, row) -> {
            ObjectNode partition = JsonNodeFactory.instance.objectNode();
            for (int i = 0; i < texts.size(); i++) {
                partition.put(declared.field(i).column(), texts.get(i));
            }
            RawRow raw = row.raw();
            rejects.add(
                    ordinal,
                    raw == null
                            ? row
                            : row.withRaw(new RawRow(raw.text(), raw.format(), raw.layout(), partition.toString())));
        };
    }

    Batch fill(Batch read, Rejects rejects) {
        List<Vector> stored = new ArrayList<>();
        for (String text : texts) {
            stored.add(new ConstantVector(read.size(), Values.toVector(Scalar.TEXT, Collections.singletonList(text))));
        }
        BatchFaults faults = new BatchFaults(read.origins());
        StoredRows spelling = new StoredRows(rest.rowType());
        faults.orRawRows((row, fault) -> spelling.rawRow(read, row));
        Batch bound = binding.apply(read.withColumns(stored), faults, marking(rejects));
        Batch good = faults.dropFrom(read, (ordinal, row) -> {});
        List<Vector> columns = new ArrayList<>(good.columns());
        for (int i = 0; i < fields.size(); i++) {
            columns.add(fields.get(i), bound.column(i));
        }
        return good.withColumns(columns);
    }

    private record Filled(Split split, PartitionValues values) implements Split {
        @Override
        public String name() {
            return split.name();
        }

        @Override
        public long bytes() throws IOException {
            return split.bytes();
        }

        @Override
        public boolean isDivisible() {
            return split.isDivisible();
        }

        @Override
        public List<Split> divide(long bytes) throws IOException {
            return split.divide(bytes).stream().map(values::addTo).toList();
        }

        @Override
        public SplitReader open(TaskContext context) throws IOException {
            return split.open(context).map(chunk -> rejects -> {
                Batch read = chunk.next(values.marking(rejects));
                return read == null ? null : values.fill(read, rejects);
            });
        }
    }
}
