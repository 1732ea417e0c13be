package dev.schemas.file;

import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.FileOutput;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** The write of one file, which has one task. */
record StagedFile(DataFile target, String staged, FileFormat format, RowType rowType) implements Staging, Serializable {
    @Override
    public SinkWriter<?> open(int task, TaskContext context) throws IOException {
        if (task != 0) {
            throw new ValidationException(target + ": a single file is written by a single task");
        }
        return FileOutput.open(target, staged, format, rowType, context);
    }

    @Override
    public void commit(List<Receipt> receipts) throws IOException {
        target.storage().publish(receipts.get(0).parts().get(0), target.location());
    }

    @Override
    public void abort() throws IOException {
        target.storage().delete(staged);
    }
}
