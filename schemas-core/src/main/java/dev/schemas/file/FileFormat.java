package dev.schemas.file;

import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.internal.CommonType;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;

/** A file format with its options. It reads and writes one file; {@link FileSource} and {@link FileSink} do the rest. */
public interface FileFormat extends Serializable {
    /** Finds the row type from the file itself. */
    RowType discover(DataFile file) throws IOException;

    /**
     * Finds the row type that holds the rows of all these files, with one of them open at a time. A format that infers
     * from samples should take one sample across them instead.
     */
    default RowType discover(List<DataFile> files) throws IOException {
        CommonType common = new CommonType();
        for (DataFile file : files) {
            try {
                common.add(file.path(), discover(file));
            } catch (IOException e) {
                throw StorageException.at(file.path(), e);
            }
        }
        return common.rowType();
    }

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

    /**
     * Returns the decoder of the raw rows that this format's reader gave with its bad rows. A format that gives none
     * has them spelt as JSON by binding, and needs no decoder.
     *
     * @param source names the rows in messages
     * @param layout what the reader gave as their layout
     * @throws ValidationException if such rows cannot supply the declared fields
     */
    default RawRowDecoder rawRows(String source, String layout, ScanRequest request) throws IOException {
        throw new ValidationException(source + ": the format that is named there has no raw rows");
    }
}
