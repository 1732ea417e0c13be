package dev.schemas.mongodb;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoBulkWriteException;
import com.mongodb.MongoException;
import com.mongodb.bulk.BulkWriteError;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.BulkWriteOptions;
import com.mongodb.client.model.InsertOneModel;
import com.mongodb.client.model.UpdateOneModel;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.WriteModel;
import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.error.DataException;
import dev.schemas.error.StorageException;
import dev.schemas.io.Receipt;
import dev.schemas.io.RefusedRows;
import dev.schemas.io.SinkWriter;
import dev.schemas.type.Field;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.jspecify.annotations.Nullable;

/** Sends batches of documents, and tells the ones that the server refuses from a failure of the server. */
final class DocumentWriter implements SinkWriter<DocumentWriter.Encoded> {
    /** The most that MongoDB stores, less room for the {@code _id} that it may add. */
    private static final int MOST_BYTES = (16 << 20) - 17;
    /** Upserts are sent again from each refused one on, so few are sent at once. */
    private static final int UPSERTS_AT_ONCE = 1000;

    private static final int VALIDATION_FAILED = 121;
    /**
     * The server's codes for a document at fault, besides a duplicate key: BadValue, TypeMismatch, Overflow,
     * PathNotViable, DollarPrefixedFieldName, InvalidIdField, InvalidDBRef, EmptyFieldName, DottedFieldName,
     * ImmutableField, DocumentValidationFailure, CannotIndexParallelArrays, BSONObjectTooLarge, a shape that a geo index
     * refuses, and a document that an update makes too large.
     */
    private static final Set<Integer> REFUSALS =
            Set.of(2, 14, 15, 28, 52, 53, 55, 56, 57, 66, VALIDATION_FAILED, 171, 10334, 16755, 17419, 17420);

    private static final Pattern INDEX = Pattern.compile("index: (\\S+)");
    private static final UpdateOptions UPSERT = new UpdateOptions().upsert(true);

    private final Place place;
    private final MongoCollection<RawBsonDocument> target;
    private final DocumentShape shape;
    private final boolean upserts;
    private @Nullable RefusedRows refused;

    /** A batch as one write for each of the {@code rows} that BSON can hold. */
    record Encoded(Batch batch, List<WriteModel<RawBsonDocument>> writes, List<Integer> rows, BatchFaults faults) {}

    DocumentWriter(Place place, MongoCollection<RawBsonDocument> target, DocumentShape shape, boolean upserts) {
        this.place = place;
        this.target = target;
        this.shape = shape;
        this.upserts = upserts;
    }

    @Override
    public void rejectTo(RefusedRows refused) {
        this.refused = refused;
    }

    @Override
    public Encoded prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        BsonOutput out = new BsonOutput();
        BsonColumns.Members members = new BsonColumns(out).row(shape, batch, faults);
        int[] ends = new int[batch.size() + 1];
        for (int row = 0; row < batch.size(); row++) {
            int start = out.startDocument();
            members.write(row);
            out.endDocument(start);
            ends[row + 1] = out.size();
        }
        for (Field key : upserts ? shape.keys() : List.<Field>of()) {
            Vector values = batch.column(shape.rowType().fields().indexOf(key));
            IntStream.range(0, batch.size())
                    .filter(values::isNull)
                    .forEach(row -> faults.in(key).report(row, null, "has no value, but is a key of the upsert"));
        }
        Encoded encoded = new Encoded(batch, new ArrayList<>(batch.size()), new ArrayList<>(batch.size()), faults);
        for (int row = 0; row < batch.size(); row++) {
            int length = ends[row + 1] - ends[row];
            if (length > MOST_BYTES) {
                faults.report(row, null, "the row takes " + length + " bytes, but a document holds 16 MiB");
            }
            if (!faults.isBad(row)) {
                RawBsonDocument document = new RawBsonDocument(out.bytes(), ends[row], length);
                encoded.writes().add(upserts ? upsert(document) : new InsertOneModel<>(document));
                encoded.rows().add(row);
            } else if (refused == null) {
                break;
            }
        }
        return encoded;
    }

    private WriteModel<RawBsonDocument> upsert(RawBsonDocument document) {
        BsonDocument filter = new BsonDocument();
        for (Field key : shape.keys()) {
            filter.put(key.column(), new BsonDocument("$eq", document.get(key.column())));
        }
        if (!filter.containsKey(BsonTokens.ID) || !(document.get(BsonTokens.ID) instanceof BsonObjectId id)) {
            return new UpdateOneModel<>(filter, new BsonDocument("$set", document), UPSERT);
        }
        // The row may have been read from either, and both are text here.
        BsonArray spellings =
                new BsonArray(List.of(id, new BsonString(id.getValue().toHexString())));
        filter.put(BsonTokens.ID, new BsonDocument("$in", spellings));
        BsonDocument rest = document.decode(new BsonDocumentCodec());
        rest.remove(BsonTokens.ID);
        return new UpdateOneModel<>(
                filter,
                new BsonDocument("$set", rest).append("$setOnInsert", new BsonDocument(BsonTokens.ID, id)),
                UPSERT);
    }

    @Override
    public void append(Encoded encoded) {
        RefusedRows rejects = refused;
        int count = encoded.writes().size();
        for (int from = 0; from < count; ) {
            int to = upserts ? Math.min(count, from + UPSERTS_AT_ONCE) : count;
            boolean ordered = upserts || rejects == null;
            for (BulkWriteError error : send(encoded.writes().subList(from, to), ordered)) {
                encoded.faults().report(encoded.rows().get(from + error.getIndex()), null, rule(error));
                to = rejects == null ? count : ordered ? from + error.getIndex() + 1 : to;
            }
            from = to;
        }
        encoded.faults().byRow().forEach((row, fault) -> {
            if (rejects == null) {
                throw new DataException(fault);
            }
            rejects.add(encoded.batch(), row, fault);
        });
    }

    /** Returns the writes that were refused for what they hold. */
    private List<BulkWriteError> send(List<WriteModel<RawBsonDocument>> writes, boolean ordered) {
        try {
            target.bulkWrite(writes, new BulkWriteOptions().ordered(ordered));
            return List.of();
        } catch (MongoBulkWriteException e) {
            // Its own message quotes the refused documents.
            if (e.getWriteConcernError() != null) {
                throw new StorageException(place.name() + ": the write concern was not met: "
                        + e.getWriteConcernError().getMessage());
            }
            for (BulkWriteError error : e.getWriteErrors()) {
                if (error.getCategory() != ErrorCategory.DUPLICATE_KEY && !REFUSALS.contains(error.getCode())) {
                    throw new StorageException(place.name() + ": " + reason(error));
                }
            }
            return e.getWriteErrors();
        } catch (MongoException e) {
            throw place.failure(e);
        }
    }

    private String rule(BulkWriteError error) {
        Matcher index = INDEX.matcher(error.getMessage());
        return place.name() + " refused the row: "
                + (error.getCategory() == ErrorCategory.DUPLICATE_KEY && index.find()
                        ? "another document has the same key in the index " + index.group(1)
                                + (shape.hasSecrets()
                                        ? ""
                                        : error.getMessage()
                                                .substring(index.end())
                                                .replace(" dup key", ""))
                        : reason(error));
    }

    private String reason(BulkWriteError error) {
        if (shape.hasSecrets()) {
            return error.getCode() == VALIDATION_FAILED
                    ? "Document failed validation"
                    : "error " + error.getCode() + ", whose text may quote a sensitive value";
        }
        return error.getMessage()
                + (error.getDetails().get("details") instanceof BsonDocument details ? " " + details.toJson() : "");
    }

    @Override
    public Receipt finish() {
        return new Receipt(List.of());
    }

    @Override
    public void close() {}
}
