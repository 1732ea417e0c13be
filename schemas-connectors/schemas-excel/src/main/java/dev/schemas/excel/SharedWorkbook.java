package dev.schemas.excel;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.error.DamagedInput;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.Draft;
import dev.schemas.file.FileSink;
import dev.schemas.file.Storage;
import dev.schemas.io.Receipt;
import dev.schemas.io.Sink;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.jspecify.annotations.Nullable;

/** One run's writing of several sheets into one file. The first sheet begins it, and the last one ends it. */
final class SharedWorkbook {
    private final DataFile file;
    private final List<Settings> sheets;
    private @Nullable Draft draft;
    private @Nullable OutputStream output;
    private @Nullable Workbook workbook;
    private boolean committed;

    SharedWorkbook(DataFile file, List<Settings> sheets) {
        this.file = file;
        this.sheets = sheets;
    }

    /** Refuses to replace a workbook where the user may have meant to add a sheet to it. */
    static void requireNoSheetLost(DataFile file, List<Settings> sheets) throws IOException {
        if (sheets.stream().allMatch(sheet -> sheet.sheet == null)
                || sheets.stream().anyMatch(sheet -> sheet.replace)
                || file.storage().stagingPath(file.location()).equals(file.location())
                || !file.storage().exists(file.location())) {
            return;
        }
        List<String> lost;
        try (Book old = Book.open(file, sheets.get(0))) {
            lost = old.sheetNames().stream()
                    .filter(name -> sheets.stream()
                            .noneMatch(sheet -> sheet.sheetToWrite().equalsIgnoreCase(name)))
                    .toList();
        } catch (DamagedInput noWorkbook) {
            return;
        }
        if (!lost.isEmpty()) {
            throw new ValidationException(file + ": a workbook is written as a whole, so these sheets would be lost: "
                    + Messages.list(lost) + ". Write all sheets in one Job, or say replace()");
        }
    }

    /** Returns a sink for each sheet. */
    List<Sink> sinks() {
        return IntStream.range(0, sheets.size()).<Sink>mapToObj(Sheet::new).toList();
    }

    private void closeOutput() throws IOException {
        OutputStream open = output;
        output = null;
        if (open != null) {
            open.close();
        }
    }

    private final class Sheet implements Sink {
        private final int index;
        private final Settings settings;

        Sheet(int index) {
            this.index = index;
            this.settings = sheets.get(index);
        }

        @Override
        public String name() {
            return file + ", sheet " + Messages.quote(settings.sheetToWrite());
        }

        /** The first sheet stands for the file, so that nothing else in the job can be written there. */
        @Override
        public Object destination() {
            return index == 0 ? file.path() : List.of(file.path(), index);
        }

        @Override
        public void check(RowType rowType) throws IOException {
            new FileSink(file, new ExcelFormat(settings)).check(rowType);
            if (sheets.subList(0, index).stream()
                    .anyMatch(other -> other.sheetToWrite().equalsIgnoreCase(settings.sheetToWrite()))) {
                throw new ValidationException(name()
                        + ": the job writes here twice; give each flow its own sheet(name), or write their union once");
            }
            if (index == 0) {
                requireNoSheetLost(file, sheets);
            }
        }

        @Override
        public Staging begin(RowType rowType) throws IOException {
            if (index == 0) {
                draft = file.storage().draft(file.storage().stagingPath(file.location()), file.location());
            }
            return new Staged(requireNonNull(draft), rowType, settings, index == sheets.size() - 1);
        }
    }

    private final class Staged implements Staging {
        private final Draft content;
        private final RowType rowType;
        private final Settings settings;
        private final boolean last;

        Staged(Draft content, RowType rowType, Settings settings, boolean last) {
            this.content = content;
            this.rowType = rowType;
            this.settings = settings;
            this.last = last;
        }

        @Override
        public SinkWriter<?> open(int task, TaskContext context) throws IOException {
            if (workbook == null) {
                output = content.create();
                workbook = SheetWriter.newWorkbook(output);
            }
            SheetWriter sheet = new SheetWriter(workbook, rowType, settings, last);
            return new SinkWriter<SheetWriter.Prepared>() {
                @Override
                public SheetWriter.Prepared prepare(Batch batch) {
                    return sheet.prepare(batch);
                }

                @Override
                public void append(SheetWriter.Prepared batch) throws IOException {
                    sheet.append(batch);
                }

                @Override
                public Receipt finish() throws IOException {
                    sheet.finish();
                    if (last) {
                        closeOutput();
                    }
                    return new Receipt(List.of());
                }

                @Override
                public void close() {
                    // The file stays open for the next sheet, until the last is finished or any is aborted.
                }
            };
        }

        @Override
        public void commit(List<Receipt> ofSheet) throws IOException {
            if (!committed) {
                content.publish();
                committed = true;
            }
        }

        @Override
        public void abort() throws IOException {
            try {
                if (output instanceof Storage.Abandonable unfinished) {
                    unfinished.abandon();
                }
                closeOutput();
            } finally {
                if (!committed) {
                    content.discard();
                }
            }
        }
    }
}
