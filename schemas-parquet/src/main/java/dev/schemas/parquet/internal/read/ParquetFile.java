package dev.schemas.parquet.internal.read;

import dev.schemas.bind.Binding;
import dev.schemas.file.DataFile;
import dev.schemas.file.RandomInput;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.SchemaReader;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.parquet.internal.layout.WrittenTypes;
import dev.schemas.type.RowType;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;

/** A file whose footer has been read. */
public final class ParquetFile {
    private final DataFile file;
    private final long length;
    private final ReadOptions options;
    private final FileMetaData footer;
    private final WriterClock clock;
    private final Shape.Struct root;

    private ParquetFile(DataFile file, RandomInput input, ReadOptions options) throws IOException {
        this.file = file;
        this.options = options;
        length = input.length();
        footer = Footer.read(file, input, options);
        Map<String, String> properties = Footer.properties(footer);
        clock = WriterClock.of(
                properties, options.legacyCalendar() || Footer.isFromJulianWriter(footer), options.utcClock());
        Shape.Struct stored = SchemaReader.read(footer.schema, options);
        String written = properties.get(WrittenTypes.KEY);
        root = written == null ? stored : WrittenTypes.restore(stored, written);
        checkRowGroups(footer.row_groups, stored.leaves().size());
    }

    private static void checkRowGroups(List<RowGroup> groups, int columns) {
        long rows = 0;
        for (RowGroup group : groups) {
            if (group.columns.size() != columns) {
                throw Unreadable.damaged("a row group does not match the schema");
            }
            rows += group.num_rows;
            if (group.num_rows < 0 || rows < 0) {
                throw Unreadable.damaged("a row group claims " + group.num_rows + " rows");
            }
        }
    }

    public static ParquetFile open(DataFile file, ReadOptions options) throws IOException {
        try (RandomInput input = file.open()) {
            return new ParquetFile(file, input, options);
        } catch (RuntimeException e) {
            throw Unreadable.at(file.path(), e);
        }
    }

    public RowType discover() throws IOException {
        return Int96Types.settle(root, Objects.requireNonNullElse(footer.created_by, ""), this::firstValues)
                .type();
    }

    public Scan plan(ScanRequest request) {
        Shape.Struct stored = Tailoring.toRequest(root, request.rowType(), file.path());
        Binding binding = Binding.of(file.path(), stored.type(), request);
        List<Shape> columns =
                binding.storedColumns().stream().map(stored.children()::get).toList();
        ReadPlan plan = new ReadPlan(file, length, options, clock, columns, binding);
        RowGroupFilter filter = new RowGroupFilter(footer, stored, request, plan);
        List<Shape.Leaf> leaves = plan.leaves();

        List<Split> splits = new ArrayList<>();
        long firstRow = 0;
        try {
            for (RowGroup group : footer.row_groups) {

                if (group.num_rows > 0 && filter.mayMatch(group)) {
                    splits.add(new RowGroupSplit(plan, firstRow, group.num_rows, places(group, leaves)));
                }
                firstRow += group.num_rows;
            }
        } catch (RuntimeException e) {
            throw Unreadable.at(file.path(), e);
        }
        return new Scan(splits, binding.ignoredColumns(), binding.absentFields());
    }

    private List<ChunkPlace> places(RowGroup group, List<Shape.Leaf> leaves) {
        List<ChunkPlace> places = new ArrayList<>(leaves.size());
        for (Shape.Leaf leaf : leaves) {
            try {
                places.add(ChunkPlace.of(group, leaf, length));
            } catch (RuntimeException e) {
                throw Unreadable.at(ReadPlan.place(file, leaf), e);
            }
        }
        return places;
    }

    /** Returns the values, as they are stored, of the first rows of a column. */
    private Optional<Vector> firstValues(Shape.Leaf leaf, int rows) throws IOException {
        Optional<RowGroup> first =
                footer.row_groups.stream().filter(group -> group.num_rows > 0).findFirst();
        if (first.isEmpty()) {
            return Optional.empty();
        }
        int count = (int) Math.min(rows, first.get().num_rows);
        try (RandomInput input = file.open()) {
            PageScanner scanner = new PageScanner(input, ChunkPlace.of(first.get(), leaf, length), leaf, options, 1);
            return Optional.of(new ColumnCursor(scanner.next(count, count == first.get().num_rows))
                    .read(count)
                    .values());
        } catch (RuntimeException e) {
            throw Unreadable.at(ReadPlan.place(file, leaf), e);
        }
    }
}
