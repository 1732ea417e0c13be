package dev.schemas.csv;

import dev.schemas.csv.Settings.HeaderRule;
import dev.schemas.file.DataFile;
import dev.schemas.file.ReadMeter;
import dev.schemas.file.TextFiles;
import dev.schemas.text.Slices;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds a row type from the files themselves. */
final class Inference {
    private final Settings settings;
    private final int sampleRows;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private int files;

    private Inference(Settings settings, int fileCount) {
        this.settings = settings;
        this.sampleRows = TextFiles.sampleRows(fileCount);
    }

    static RowType of(List<DataFile> files, Settings settings) throws IOException {
        Inference inference = new Inference(settings, files.size());
        for (DataFile file : files) {
            inference.read(file);
        }
        List<Field> fields = new ArrayList<>();
        inference.columns.forEach((name, column) -> fields.add(inference.field(name, column)));
        return new RowType(fields);
    }

    private void read(DataFile location) throws IOException {
        CsvFile file;
        try (Head head = Head.open(location, settings)) {
            file = new HeaderSearch(head, settings).find(null);
            if (settings.header == HeaderRule.SEARCH) {
                HeaderDoubts.checkNotTitle(file, head, settings);
            }
        }
        files++;
        List<Column> found = file.columns().stream()
                .map(name -> columns.computeIfAbsent(name, absent -> new Column(file.settings())))
                .toList();
        found.forEach(column -> column.files++);
        Block block = new Block();
        Rows rows = new Rows(location, file.settings());
        Cells cells = new Cells(file.settings(), rows);
        NullRule nulls = NullRule.ofText(file.settings());
        long left = settings.inferFromAllRows ? Long.MAX_VALUE : sampleRows;
        try (BlockReader reader = file.open(new ReadMeter())) {
            while (left > 0 && reader.next(block)) {
                rows.index(block, found.size());
                int size = (int) Math.min(left, rows.count());
                for (int i = 0; i < found.size(); i++) {
                    found.get(i).offer(cells.column(i, i == found.size() - 1, 0, size, nulls, Cells.IGNORED), rows);
                }
                left -= size;
            }
        }
        if (settings.header == HeaderRule.SEARCH) {
            HeaderDoubts.checkNotData(file, found.stream().map(Column::type).toList());
        }
    }

    private Field field(String name, Column column) {
        Type type = column.type();
        if (!settings.inferFromAllRows) {
            return Field.optional(name, type).with(new Trait.Sampled(sampleRows));
        }
        boolean nullable =
                column.hasNulls || column.files < files || (column.hasMarkers && type != Scalar.TEXT && !column.isList);
        return Field.optional(name, type).withNullable(nullable || !column.hasRows);
    }

    /** What one column's cells have shown. */
    private static final class Column {
        private final Settings settings;
        private final NullTexts nullTexts;
        private final TypeInference values;
        private int files;
        private boolean hasRows;
        private boolean hasNulls;
        private boolean hasMarkers;
        private boolean isList;

        Column(Settings settings) {
            this.settings = settings;
            // Those that could be a number are null only unquoted, and those cells arrive as nulls.
            this.nullTexts = NullRule.of(Field.optional("value", Scalar.FLOAT64), settings)
                    .padded();
            this.values = new TypeInference(settings.pointIsPlain(), settings.numbers, settings.dates);
        }

        void offer(Slices cells, Rows rows) {
            for (int row = 0; row < cells.count(); row++) {
                boolean ragged = rows.kind(row) == Rows.Kind.RAGGED;
                hasRows |= !ragged;
                hasNulls |= cells.isNull(row) && !ragged;
            }
            Slices offered = cells;
            if (settings.listSeparator != Settings.NONE) {
                Lists lists = Lists.split(cells, settings);
                offered = lists.elements();
                for (int row = 0; row < cells.count(); row++) {
                    isList |= lists.offsets()[row + 1] - lists.offsets()[row] > 1;
                    hasMarkers |= lists.offsets()[row + 1] == lists.offsets()[row] && !cells.isNull(row);
                }
            } else if (!nullTexts.isEmpty()) {
                for (int row = 0; row < cells.count(); row++) {
                    if (nullTexts.matchesTrimmed(cells.data(), cells.starts()[row], cells.ends()[row])) {
                        cells.ends()[row] = cells.starts()[row];
                    }
                }
            }
            values.offerCells(offered);
            hasMarkers |= values.hasMarkers();
        }

        Type type() {
            Type type = values.type();
            return isList
                    ? new ListType(type, type != Scalar.TEXT && (values.hasMarkers() || !settings.inferFromAllRows))
                    : type;
        }
    }
}
