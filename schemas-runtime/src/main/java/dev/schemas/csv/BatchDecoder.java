package dev.schemas.csv;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.error.RawRow;
import dev.schemas.text.Slices;
import dev.schemas.text.Spelling;
import dev.schemas.text.SpellingEvidence;
import dev.schemas.text.TextParser;
import dev.schemas.text.TypeInference;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns rows of a block into a bound batch, one column at a time. Safe on any thread. */
final class BatchDecoder {
    private final CsvFile file;
    private final Binding binding;

    /** For each column of the file, its reader, or null if no field takes it. */
    private final @Nullable ColumnReader[] readers;

    private final int mostRows;
    private final Map<Map<String, Spelling>, String> layouts = new HashMap<>();

    BatchDecoder(CsvFile file, Binding binding, List<CellColumn> columns, Spellings spellings) {
        this.file = file;
        this.binding = binding;
        this.readers = new ColumnReader[file.columns().size()];
        Set<Integer> kept = new HashSet<>(binding.storedColumns());
        for (int i = 0; i < columns.size(); i++) {
            int position = i;
            CellColumn column = columns.get(i);
            readers[column.index()] =
                    new ColumnReader(column, kept.contains(column.index()), () -> spellings.of(position));
        }
        int byBytes = 4 * Batch.TARGET_BYTES / Long.BYTES / Math.max(1, columns.size());
        this.mostRows = Math.max(1, Math.min(Batch.TARGET_ROWS, byBytes));
    }

    int mostRows() {
        return mostRows;
    }

    Batch decode(Rows rows, Cells cells, int from, int size, Rejects rejects) {
        Origins origins = rows.origins(from, size);
        BatchFaults faults = new BatchFaults(origins, row -> new RawRow(rows.text(from + row), "csv", layout()));
        for (int row = 0; row < size && rows.hasOddRows(); row++) {
            if (rows.kind(from + row) == Rows.Kind.RAGGED) {
                faults.report(row, null, file.raggedRule(rows.cellCount(from + row)));
            }
        }
        List<Vector> vectors = new ArrayList<>();
        for (int index = 0; index < readers.length; index++) {
            ColumnReader reader = readers[index];
            boolean last = index == readers.length - 1;
            if (reader != null) {
                Faults inColumn = faults.in(reader.column.name(), reader.column.field());
                // A column that the job does not use must still fit its field.
                Vector values = reader.read(cells.column(index, last, from, size, reader.nulls, inColumn), inColumn);
                if (reader.kept) {
                    vectors.add(values);
                }
            } else if (rows.block().hasTextAfterQuote) {
                // A quote that is not closed swallows rows, in whatever column it stands.
                String name = file.columns().get(index);
                cells.column(
                        index,
                        last,
                        from,
                        size,
                        NullRule.NEVER,
                        (row, column, value, rule, cause) -> faults.report(row, name, null, rule, cause));
            }
        }
        return binding.apply(new Batch(size, vectors, origins), faults, rejects);
    }

    /** By the end of a batch, each spelling that its rows depend on is settled. */
    private synchronized String layout() {
        Map<String, Spelling> spellings = new LinkedHashMap<>();
        for (ColumnReader reader : readers) {
            if (reader != null && SpellingEvidence.mattersFor(reader.column.valueField())) {
                Spelling spelling = reader.column.spelling() != null ? reader.column.spelling() : reader.settled;
                if (spelling != null) {
                    spellings.put(reader.column.name(), spelling);
                }
            }
        }
        return layouts.computeIfAbsent(spellings, known -> RawRows.layoutOf(file, known));
    }

    private final class ColumnReader {
        private final CellColumn column;
        private final boolean kept;
        private final NullRule nulls;
        private final int sampledRows;
        private volatile TextParser parser;
        private volatile @Nullable Spelling settled;

        ColumnReader(CellColumn column, boolean kept, Supplier<Spelling> search) {
            this.column = column;
            this.kept = kept;
            this.nulls = NullRule.of(column.field(), file.settings());
            this.sampledRows = column.field()
                    .trait(Trait.Sampled.class)
                    .map(Trait.Sampled::rows)
                    .orElse(0);
            Spelling spelling = column.spelling();
            this.parser = spelling != null
                    ? TextParser.ofCells(column.valueField(), spelling)
                    : TextParser.ofCells(column.valueField(), () -> settle(search));
        }

        Vector read(Slices cells, Faults faults) {
            if (!(column.field().type() instanceof ListType list)) {
                return parse(column.field().type(), cells, faults);
            }
            Lists lists = Lists.split(cells, file.settings());
            Vector elements =
                    parse(list.element(), lists.elements(), faults.inElements(lists.offsets(), cells.count()));
            for (int i = 0; i < elements.size() && !list.elementNullable(); i++) {
                if (elements.isNull(i)) {
                    int row = Selections.rowOfElement(lists.offsets(), cells.count(), i);
                    faults.report(row, cells.string(row), "has an element with no value");
                }
            }
            return new ListVector(cells.count(), lists.offsets(), elements, cells.nulls());
        }

        private Vector parse(Type type, Slices cells, Faults faults) {
            if (sampledRows == 0 || type == Scalar.TEXT) {
                return parser.parse(cells, faults);
            }
            Faults withRemedy = (row, inner, value, rule, cause) -> faults.report(
                    row,
                    inner,
                    value,
                    rule + "; the type was inferred from the first " + sampledRows + " rows, so say"
                            + " Csv.file(location).inferFromAllRows() or give a schema",
                    cause);
            Vector values = parser.parse(cells, withRemedy);
            TypeInference.checkUnchanged(type, cells, withRemedy);
            return values;
        }

        /** Later batches get a parser that knows the spelling, and so can take it in its quick pass. */
        private Spelling settle(Supplier<Spelling> search) {
            Spelling spelling = settled;
            if (spelling == null) {
                spelling = search.get();
                settled = spelling;
                parser = TextParser.ofCells(column.valueField(), spelling);
            }
            return spelling;
        }
    }
}
