package dev.schemas.excel;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.BadRow;
import dev.schemas.error.Origin;
import dev.schemas.error.RawRow;
import dev.schemas.io.ScanRequest;
import dev.schemas.text.Spelling;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns rows of a sheet into a bound batch, one column at a time. Safe on any thread. */
final class BlockDecoder {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(total|sum)");

    private final String where;
    private final List<String> names;
    private final Settings settings;
    private final Binding binding;
    private final int width;
    private final Set<Integer> kept;

    /** For each column of the table, its reader, or null if no field takes it. */
    private final @Nullable ColumnReader[] readers;

    /** With an inferred schema, the columns in which the sample showed neither a name nor a value. */
    private final BitSet unseen = new BitSet();

    /** Tells how the text cells of a column are spelt, when one of them depends on it. */
    interface SpellingSource {
        Supplier<Spelling> of(int column, Field field);
    }

    BlockDecoder(
            String where,
            List<String> names,
            List<String> unnamed,
            Settings settings,
            ScanRequest request,
            SpellingSource spellings) {
        this.where = where;
        this.names = names;
        this.settings = settings;
        this.binding = bind(where, names, request);
        this.width = names.size() - unnamed.size();
        this.kept = Set.copyOf(binding.storedColumns());
        this.readers = new ColumnReader[names.size()];
        RowType declared = request.rowType();
        if (declared.anyField(field -> field.has(Trait.Sampled.class))) {
            Set<String> blank = Set.copyOf(unnamed);
            unseen.set(names.size(), Range.COLUMNS);
            IntStream.range(0, names.size())
                    .filter(i -> blank.contains(names.get(i)))
                    .forEach(unseen::set);
        }
        for (int i = 0; i < declared.size(); i++) {
            int column = binding.columnOf(i);
            if (column >= 0) {
                readers[column] =
                        new ColumnReader(declared.field(i), settings, spellings.of(column, declared.field(i)));
            }
        }
    }

    /** Cells are parsed straight to the declared types, so those are what the sheet is said to hold. */
    static Binding bind(String where, List<String> names, ScanRequest request) {
        RowType declared = request.rowType();
        ColumnMatch match = ColumnMatch.of(where, names, declared);
        List<Field> stored = new ArrayList<>();
        names.forEach(name -> stored.add(Field.optional(name, Scalar.TEXT)));
        for (int i = 0; i < declared.size(); i++) {
            int column = match.columnOf(i);
            if (column >= 0) {
                ColumnReader.checkFitsCell(where, declared.field(i));
                stored.set(column, stored.get(column).withType(declared.field(i).type()));
            }
        }
        return Binding.of(where, new RowType(stored), request);
    }

    Batch decode(Cells block, Rejects rejects) {
        String hint = "; if the row is a note or a total below the table, say skipLastRows(n) or range(cells)";
        return bound(
                block,
                (row, fault) -> rejects.add(
                        row, mayBeFooter(block, row, fault) ? withRule(fault, fault.rule() + hint) : fault));
    }

    private boolean mayBeFooter(Cells block, int row, BadRow fault) {
        int first = block.first(row);
        return (fault.value() == null && TableRows.looksLikeNote(block, row, width))
                || (first < block.first(row + 1)
                        && TOTAL.matcher(block.string(first)).lookingAt());
    }

    /** Skips the rows that cannot be data. Those that could be are neither dropped nor taken on a guess. */
    Batch decodeNotes(Cells notes, Rejects rejects, LongConsumer skipped) {
        Batch rows = bound(notes, (row, fault) -> {});
        skipped.accept(notes.rows() - rows.size());
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.origins().ordinal(i);
            String rule = "the row may be data, or a note below the table; say skipLastRows(" + notes.rows()
                    + ") if the sheet ends in notes, or skipLastRows(0) if not";
            rejects.add(row, new BadRow(rows.origins().at(i), null, null, rule, null, rawRow(notes, row)));
        }
        return rows.slice(0, 0);
    }

    private Batch bound(Cells block, Rejects rejects) {
        int[] numbers = block.numbers();
        String source = where;
        Origins origins = Origins.of(row -> new Origin(source, Origin.Unit.ROW, numbers[row]));
        BatchFaults faults = new BatchFaults(origins, row -> rawRow(block, row));
        int[][] cells = byColumn(block, faults);
        List<Vector> vectors = new ArrayList<>();
        for (int column = 0; column < readers.length; column++) {
            ColumnReader reader = readers[column];
            if (reader != null) {
                // A column that the job does not use must still fit its field.
                Vector values = reader.read(block, cells[column], faults.in(names.get(column), reader.field()));
                if (kept.contains(column)) {
                    vectors.add(values);
                }
            }
        }
        return binding.apply(new Batch(block.rows(), vectors, origins), faults, rejects);
    }

    /** Returns, for each column that is read, the cell of each row, or -1. */
    private int[][] byColumn(Cells block, Faults faults) {
        int[][] cells = new int[readers.length][];
        for (int column = 0; column < readers.length; column++) {
            cells[column] = new int[readers[column] == null ? 0 : block.rows()];
            Arrays.fill(cells[column], -1);
        }
        for (int row = 0; row < block.rows(); row++) {
            for (int cell = block.first(row); cell < block.first(row + 1); cell++) {
                int column = block.column(cell);
                if (column < readers.length && readers[column] != null) {
                    cells[column][row] = cell;
                } else if (unseen.get(column) && !block.looksEmpty(cell)) {
                    faults.report(
                            row,
                            "column_" + (column + 1),
                            null,
                            "has a value, as no row before had" + ColumnReader.SAMPLED_REMEDY,
                            null);
                }
            }
        }
        return cells;
    }

    private RawRow rawRow(Cells block, int row) {
        Map<String, Spelling> spellings = new LinkedHashMap<>();
        for (int column = 0; column < readers.length; column++) {
            ColumnReader reader = readers[column];
            Spelling spelling = reader == null ? null : reader.spelling();
            if (spelling != null) {
                spellings.put(names.get(column), spelling);
            }
        }
        return RawRows.of(block, row, names, settings, spellings);
    }

    private static BadRow withRule(BadRow fault, String rule) {
        return new BadRow(fault.origin(), fault.column(), fault.value(), rule, fault.cause(), fault.raw());
    }
}
