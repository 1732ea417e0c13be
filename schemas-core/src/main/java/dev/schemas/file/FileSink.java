package dev.schemas.file;

import dev.schemas.io.Sink;
import dev.schemas.io.Staging;
import dev.schemas.type.RowType;
import java.io.IOException;

/** Writes one file: beside its place first, then into it by one rename. */
public record FileSink(DataFile file, FileFormat format) implements Sink {
    /** Writes in the format that the location's extension stands for. */
    public static FileSink of(String location) {
        DataFile file = new DataFile(location);
        return new FileSink(file, file.format());
    }

    @Override
    public String name() {
        return file.path();
    }

    @Override
    public void check(RowType rowType) throws IOException {
        format.checkWritable(file, rowType);
        file.storage().stagingPath(file.location());
    }

    @Override
    public Staging begin(RowType rowType) throws IOException {
        return new StagedFile(file, file.storage().stagingPath(file.location()), format, rowType);
    }
}
