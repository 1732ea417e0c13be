package dev.schemas.jdbc;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.error.StorageException;
import dev.schemas.io.Chunk;
import dev.schemas.io.ScanRequest;
import dev.schemas.record.RecordCodec;
import dev.schemas.record.RecordSchema;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Maps a user's result set to records, with no engine. */
final class RecordRows<T> implements Iterator<T> {
    private static final String NAME = "result set";

    private final ResultReader reader;
    private final RecordCodec<T> codec;
    private Iterator<T> decoded = Collections.emptyIterator();

    private RecordRows(ResultReader reader, RecordCodec<T> codec) {
        this.reader = reader;
        this.codec = codec;
    }

    static <T> Stream<T> stream(ResultSet rows, RecordSchema<T> schema) {
        Secrets secrets = Secrets.of("");
        try {
            Statement statement = rows.getStatement();
            Database database = statement == null ? Database.unknown() : Database.of(statement.getConnection());
            ReadPlan plan = ReadPlan.of(
                            NAME, database, database.columns(rows.getMetaData()), ScanRequest.all(schema.rowType()))
                    .requireReadableAsFound(database);
            Iterator<T> records =
                    new RecordRows<>(new ResultReader(plan, database, secrets, rows, false, () -> {}), schema.codec());
            return StreamSupport.stream(
                    Spliterators.spliteratorUnknownSize(records, Spliterator.ORDERED | Spliterator.NONNULL), false);
        } catch (SQLException e) {
            throw secrets.failure(NAME, e);
        }
    }

    @Override
    public boolean hasNext() {
        while (!decoded.hasNext()) {
            Chunk chunk = reader.next();
            if (chunk == null) {
                return false;
            }
            decoded = decode(chunk).iterator();
        }
        return true;
    }

    @Override
    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return decoded.next();
    }

    private List<T> decode(Chunk chunk) {
        try {
            Batch batch = requireNonNull(chunk.next(Rejects.THROW));
            BatchFaults faults = new BatchFaults(batch.origins());
            List<T> records = codec.decode(batch.columns(), batch.size(), faults);
            faults.sendTo(Rejects.THROW);
            return records;
        } catch (IOException e) {
            throw StorageException.at(NAME, e);
        }
    }
}
