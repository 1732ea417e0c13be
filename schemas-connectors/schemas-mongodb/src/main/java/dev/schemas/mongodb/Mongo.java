package dev.schemas.mongodb;

import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Aggregates;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import dev.schemas.io.Staging;
import dev.schemas.json.EncodedRows;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.List;
import org.bson.conversions.Bson;

/**
 * A MongoDB collection, to read or to write. A write creates a missing collection, and refuses one that holds documents
 * unless told to {@link #append}, {@link #replace} or {@link #upsert}. Immutable: each option returns a copy.
 */
public final class Mongo implements Source, Sink {
    private final Place place;
    private final Query query;
    private final WriteOptions options;

    private Mongo(Place place, Query query, WriteOptions options) {
        this.place = place;
        this.query = query;
        this.options = options;
    }

    /** Names a collection in the database of a connection string, such as {@code mongodb://host/shop}. */
    public static Mongo collection(String url, String name) {
        return new Mongo(new Place(Server.Url.of(url), name), Query.ALL, WriteOptions.DEFAULT);
    }

    /** Names a collection through a client, which is left open. Such a source cannot be sent to another process. */
    public static Mongo collection(MongoDatabase database, String name) {
        return new Mongo(new Place(new Server.Borrowed(database), name), Query.ALL, WriteOptions.DEFAULT);
    }

    /** Gives the password of the user that the connection string names. It needs no escaping. */
    public Mongo password(String password) {
        if (!(place.server() instanceof Server.Url url)) {
            throw new ValidationException(name() + ": a password is for a connection string; the client has its own");
        }
        return new Mongo(new Place(url.withPassword(password), place.collection()), query, options);
    }

    /** Reads only the documents that match a filter, by MongoDB's rules. */
    public Mongo where(Bson filter) {
        return aggregate(List.of(Aggregates.match(filter)));
    }

    /** Reads what an aggregation pipeline gives. Its stages follow any that were given before. */
    public Mongo aggregate(List<? extends Bson> stages) {
        return new Mongo(place, query.then(place, stages), options);
    }

    /** Infers a schema from every document, in place of the first 20,000. */
    public Mongo inferFromAllRows() {
        return new Mongo(place, new Query(query.stages(), true), options);
    }

    /** Adds to the documents that the collection holds. */
    public Mongo append() {
        return with(WriteOptions.Mode.APPEND);
    }

    /** Fills a new collection with the same options and indexes, which then takes this one's place in one step. */
    public Mongo replace() {
        return with(WriteOptions.Mode.REPLACE);
    }

    /**
     * Sets the fields of the documents whose key is in the collection, and adds the others. Of two rows with one key,
     * the later wins.
     *
     * @param keys the fields of the key; if none are given, those marked {@code @Key}, else {@code _id}
     */
    public Mongo upsert(String... keys) {
        return with(WriteOptions.Mode.UPSERT, keys);
    }

    /** Writes these text fields, or lists of text, as ObjectIds. */
    public Mongo objectIds(String... fields) {
        return new Mongo(place, query, new WriteOptions(options.mode(), options.keys(), List.of(fields)));
    }

    private Mongo with(WriteOptions.Mode mode, String... keys) {
        return new Mongo(place, query, new WriteOptions(mode, List.of(keys), options.objectIds()));
    }

    @Override
    public String name() {
        return place.name();
    }

    @Override
    public boolean disturbs(Source source) {
        return options.mode() != WriteOptions.Mode.REPLACE
                && source instanceof Mongo read
                && read.name().equals(name());
    }

    @Override
    public RowType discover() throws IOException {
        return place.use(session -> {
            session.requireCollection();
            return EncodedRows.infer(name(), BsonEncoding.WHOLE, query.head(session), query.inferFromAllRows());
        });
    }

    @Override
    public Scan plan(ScanRequest request) throws IOException {
        return place.use(session -> CollectionSplit.plan(session, query, request));
    }

    @Override
    public void check(RowType rowType) throws IOException {
        if (!query.stages().isEmpty()) {
            throw new ValidationException(
                    name() + ": where and aggregate are for reading; write to the collection itself");
        }
        DocumentShape shape = DocumentShape.of(name(), rowType, options);
        place.use(session -> Destination.checked(session, shape, options.mode()));
    }

    @Override
    public Staging begin(RowType rowType) throws IOException {
        return Load.begin(place, DocumentShape.of(name(), rowType, options), options.mode());
    }

    @Override
    public String toString() {
        return name();
    }
}
