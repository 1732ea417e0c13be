package dev.schemas.file;

import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/** A file format with its options. It reads and writes one file; {@link FileSource} and {@link FileSink} do the rest. */
public interface FileFormat extends Serializable {
    /** Finds the row type from the file itself. */
    RowType discover(DataFile file) throws IOException;

    /** Compares the request with the file's header or footer, and divides the reading. */
    Scan plan(DataFile file, ScanRequest request) throws IOException;

    /**
     * Checks that the format can hold rows of this type in this file.
     *
     * @throws ValidationException if it cannot
     */
    void checkWritable(DataFile file, RowType rowType);

    /** Starts a file on a stream, which the caller closes. */
    FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) throws IOException;
}
