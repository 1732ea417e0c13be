package dev.schemas.mongodb;

import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoCursor;
import dev.schemas.batch.Batch;
import dev.schemas.error.ValidationException;
import dev.schemas.io.ScanRequest;
import dev.schemas.json.EncodedRows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;
import org.bson.conversions.Bson;

/** The user's choice of documents, as the stages of a pipeline. */
record Query(List<BsonDocument> stages, boolean inferFromAllRows) implements Serializable {
    static final Query ALL = new Query(List.of(), false);

    Query then(Place place, List<? extends Bson> more) {
        List<BsonDocument> all = new ArrayList<>(stages);
        for (Bson stage : more) {
            // A copy that cannot change, and that can be serialized whatever values it holds.
            BsonDocument document = new RawBsonDocument(
                    stage.toBsonDocument(BsonDocument.class, MongoClientSettings.getDefaultCodecRegistry()),
                    new BsonDocumentCodec());
            if (document.containsKey("$out") || document.containsKey("$merge")) {
                throw new ValidationException(
                        place.name() + ": a source only reads; remove $out and $merge, and write the flow instead");
            }
            all.add(document);
        }
        return new Query(List.copyOf(all), inferFromAllRows);
    }

    /** Opens a cursor over at most some of the documents. */
    MongoCursor<RawBsonDocument> open(Session session, long rows) {
        List<Bson> pipeline = new ArrayList<>(stages);
        if (rows != ScanRequest.ALL_ROWS) {
            pipeline.add(new BsonDocument("$limit", new BsonInt64(Math.max(1, rows))));
        }
        // Small replies let the server make the next while the last is decoded.
        return session.collection()
                .aggregate(pipeline)
                .batchSize(Batch.TARGET_ROWS)
                .cursor();
    }

    EncodedRows.Head head(Session session) {
        return (rows, visitor) -> {
            try (MongoCursor<RawBsonDocument> cursor = open(session, rows)) {
                while (cursor.hasNext()) {
                    visitor.accept(cursor.next().getByteBuffer().asNIO());
                }
            }
        };
    }
}
