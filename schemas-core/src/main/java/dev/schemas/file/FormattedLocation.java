package dev.schemas.file;

import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.io.Staging;
import dev.schemas.type.RowType;
import java.io.IOException;

/** A location, and a format with its options: a source and a sink at once. */
public interface FormattedLocation extends Source, Sink {
    /** Returns the format with these options, apart from any location. */
    FileFormat format();

    /** Returns the location as it was given. It may hold credentials, which {@link #name} leaves out. */
    String location();

    @Override
    default String name() {
        return Locations.withoutSecrets(location());
    }

    @Override
    default RowType discover() throws IOException {
        return new FileSource(location(), format()).discover();
    }

    @Override
    default Scan plan(ScanRequest request) throws IOException {
        return new FileSource(location(), format()).plan(request);
    }

    @Override
    default void check(RowType rowType) throws IOException {
        new FileSink(new DataFile(location()), format()).check(rowType);
    }

    @Override
    default Staging begin(RowType rowType) throws IOException {
        return new FileSink(new DataFile(location()), format()).begin(rowType);
    }
}
