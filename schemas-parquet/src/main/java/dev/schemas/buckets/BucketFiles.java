package dev.schemas.buckets;

import dev.schemas.error.StorageException;
import dev.schemas.file.DataFile;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.parquet.Parquet;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The files of some buckets, of which there may be none. */
record BucketFiles(String name, RowType rowType, List<DataFile> files) implements Source {
    @Override
    public RowType discover() {
        return rowType;
    }

    @Override
    public Scan plan(ScanRequest request) {
        List<Scan> scans = new ArrayList<>();
        for (DataFile file : files) {
            try {
                scans.add(Parquet.file(file.path()).format().plan(file, request));
            } catch (IOException e) {
                throw StorageException.at(file.path(), e);
            }
        }
        return Scan.concat(scans);
    }
}
