package dev.schemas.mongodb;

import com.mongodb.MongoException;
import com.mongodb.client.MongoCursor;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.error.Messages;
import dev.schemas.error.Origin;
import dev.schemas.io.Chunk;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.json.EncodedRows;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** The documents of one cursor. */
record CollectionSplit(Place place, Query query, BsonEncoding encoding, RowType spelt, ScanRequest request)
        implements Split {
    static Scan plan(Session session, Query query, ScanRequest request) throws IOException {
        Place place = session.place();
        boolean collated = session.requireCollection()
                .getDocument("options", new BsonDocument())
                .containsKey("collation");
        EncodedRows.Survey survey = EncodedRows.survey(place.name(), BsonEncoding.WHOLE, query.head(session), request);
        Pushdown pushdown = new Pushdown(request, survey, collated);
        return new Scan(
                List.of(new CollectionSplit(
                        place,
                        query.then(place, pushdown.stages()),
                        pushdown.hidesId() ? BsonEncoding.WITHOUT_ID : BsonEncoding.WHOLE,
                        survey.spelt(),
                        request)),
                survey.ignoredKeys().stream()
                        .filter(key -> !key.equals(BsonTokens.ID))
                        .toList(),
                survey.absentFields());
    }

    @Override
    public String name() {
        return place.name();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        EncodedRows decoder = new EncodedRows(name(), encoding, spelt, request);
        return place.handOver(session -> new Reader(session, query.open(session, request.rows()), decoder));
    }

    private Batch decode(EncodedRows decoder, List<ByteBuffer> rows, long first, Rejects rejects) {
        return decoder.decode(
                rows,
                Origins.rows(name(), first),
                row -> PlainJson.of(encoding.tokens(rows.get(row)), spelt),
                (row, bad) -> rejects.add(row, bad.at(withId(bad.origin(), rows.get(row)))));
    }

    /** A row's number does not help to find a document. */
    private Origin withId(Origin origin, ByteBuffer row) {
        BsonTokens in = BsonEncoding.WHOLE.tokens(row);
        in.nextToken();
        boolean shown = BsonTokens.ID.equals(in.nextFieldName())
                && in.nextToken().isScalarValue()
                && (in.type() == BsonType.OBJECT_ID || !spelt.anyField(field -> field.has(Trait.Sensitive.class)));
        return shown
                ? new Origin(name() + ", _id " + Messages.quote(in.getText()), origin.unit(), origin.number())
                : origin;
    }

    private final class Reader implements SplitReader {
        private final Session session;
        private final MongoCursor<RawBsonDocument> cursor;
        private final EncodedRows decoder;
        private final int mostRows;
        private long read;

        Reader(Session session, MongoCursor<RawBsonDocument> cursor, EncodedRows decoder) {
            this.session = session;
            this.cursor = cursor;
            this.decoder = decoder;
            this.mostRows = decoder.mostRows();
        }

        @Override
        public @Nullable Chunk next() {
            List<ByteBuffer> rows = new ArrayList<>(mostRows);
            try {
                for (int bytes = 0; rows.size() < mostRows && bytes < Batch.TARGET_BYTES && cursor.hasNext(); ) {
                    ByteBuffer row = cursor.next().getByteBuffer().asNIO();
                    rows.add(row);
                    bytes += row.remaining();
                }
            } catch (MongoException e) {
                throw place.failure(e);
            }
            long first = read + 1;
            read += rows.size();
            return rows.isEmpty() ? null : Chunk.of(rejects -> decode(decoder, rows, first, rejects));
        }

        @Override
        public void close() {
            try (session) {
                cursor.close();
            }
        }
    }
}
