package dev.schemas.file;

import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.FileOutput;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.io.TaskWriters;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The write of one file, which has one task. */
final class StagedFile implements Staging {
    private final DataFile target;
    private final String staged;
    private final Draft draft;
    private final FileFormat format;
    private final RowType rowType;

    /** Set once the write is shared. The staged path is then a folder, with a file for each attempt. */
    private @Nullable Folders folders;

    private record Attempts(DataFile target, String folder, FileFormat format, RowType rowType) implements TaskWriters {
        @Override
        public SinkWriter<?> open(int task, TaskContext context) throws IOException {
            return FileOutput.open(target, folder + "/" + UUID.randomUUID(), format, rowType, context);
        }

        @Override
        public boolean takeOneTask() {
            return true;
        }
    }

    StagedFile(DataFile target, String staged, FileFormat format, RowType rowType) {
        this.target = target;
        this.staged = staged;
        this.draft = target.storage().draft(staged, target.location());
        this.format = format;
        this.rowType = rowType;
    }

    @Override
    public SinkWriter<?> open(int task, TaskContext context) throws IOException {
        if (task != 0) {
            throw new ValidationException(target + ": a single file is written by a single task");
        }
        return FileOutput.over(draft.create(), target, staged, format, rowType, context);
    }

    @Override
    public Optional<TaskWriters> share(TaskContext job) {
        folders = target.storage().folders().orElse(null);
        return folders == null ? Optional.empty() : Optional.of(new Attempts(target, staged, format, rowType));
    }

    @Override
    public void commit(List<Receipt> receipts) throws IOException {
        if (folders != null) {
            target.storage().publish(receipts.get(0).parts().get(0), target.location());
            folders.deleteAll(staged);
        } else {
            draft.publish();
        }
    }

    @Override
    public void abort() throws IOException {
        if (folders != null) {
            folders.deleteAll(staged);
        } else {
            draft.discard();
        }
    }
}
