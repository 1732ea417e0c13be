package dev.schemas.mongodb;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoException;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.IndexOptions;
import com.mongodb.client.model.Indexes;
import com.mongodb.client.model.RenameCollectionOptions;
import dev.schemas.file.internal.Leftovers;
import dev.schemas.io.Receipt;
import dev.schemas.io.SinkWriter;
import dev.schemas.io.Staging;
import dev.schemas.io.TaskContext;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.RawBsonDocument;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * One write. A new or replaced collection is filled under another name and then renamed; any other is written in place.
 * It is not shared with other processes, since a task that is run again would insert its rows twice.
 */
final class Load implements Staging {
    /** An ObjectId follows, which says when the load began. */
    private static final String TEMPORARY = "tmp.schemas.";

    private final Session session;
    private final DocumentShape shape;
    private final WriteOptions.Mode mode;
    private final @Nullable String temporary;

    private Load(Session session, DocumentShape shape, WriteOptions.Mode mode, @Nullable String temporary) {
        this.session = session;
        this.shape = shape;
        this.mode = mode;
        this.temporary = temporary;
    }

    static Load begin(Place place, DocumentShape shape, WriteOptions.Mode mode) throws IOException {
        return place.handOver(session -> {
            Destination found = Destination.checked(session, shape, mode);
            boolean staged =
                    mode == WriteOptions.Mode.REPLACE || (mode == WriteOptions.Mode.CREATE && found.options() == null);
            Load load = new Load(session, shape, mode, staged ? TEMPORARY + new ObjectId().toHexString() : null);
            try {
                if (staged) {
                    sweep(session);
                }
                load.prepare(found);
            } catch (MongoException e) {
                load.dropTemporary();
                throw e;
            }
            return load;
        });
    }

    /** Drops the collections that killed loads left behind. */
    private static void sweep(Session session) {
        long limit = Instant.now().minus(Leftovers.AGE).getEpochSecond();
        try {
            for (String name : session.database().listCollectionNames().into(new ArrayList<>())) {
                String id = name.startsWith(TEMPORARY) ? name.substring(TEMPORARY.length()) : "";
                if (ObjectId.isValid(id) && Integer.toUnsignedLong(new ObjectId(id).getTimestamp()) < limit) {
                    session.collection(name).drop();
                }
            }
        } catch (MongoCommandException notAllowed) {
            // A user without the right to list or drop them may still write.
        }
    }

    private MongoCollection<RawBsonDocument> target() {
        return temporary != null ? session.collection(temporary) : session.collection();
    }

    private void prepare(Destination found) {
        BsonString name = new BsonString(target().getNamespace().getCollectionName());
        BsonDocument options = found.options();
        if (options == null || temporary != null) {
            BsonDocument create = new BsonDocument("create", name);
            create.putAll(options != null ? options : Map.of());
            session.database().runCommand(create);
        }
        List<BsonDocument> indexes = found.indexes().stream()
                .filter(index -> !index.containsKey("clustered"))
                .toList();
        if (temporary != null && !indexes.isEmpty()) {
            session.database()
                    .runCommand(new BsonDocument("createIndexes", name).append("indexes", new BsonArray(indexes)));
        }
        List<String> keys = shape.keyColumns();
        if ((options == null || mode == WriteOptions.Mode.UPSERT)
                && !keys.isEmpty()
                && !found.hasIndexFor(keys)
                && keys.stream().allMatch(Pushdown::isPlain)) {
            target().createIndex(Indexes.ascending(keys), new IndexOptions().unique(true));
        }
    }

    @Override
    public SinkWriter<?> open(int task, TaskContext context) {
        return new DocumentWriter(session.place(), target(), shape, mode == WriteOptions.Mode.UPSERT);
    }

    @Override
    public void commit(List<Receipt> receipts) {
        try {
            if (temporary != null) {
                target().renameCollection(
                                session.collection().getNamespace(),
                                new RenameCollectionOptions().dropTarget(mode == WriteOptions.Mode.REPLACE));
            }
        } catch (MongoException e) {
            throw session.place().failure(e);
        }
        session.close();
    }

    @Override
    public void abort() {
        try (session) {
            dropTemporary();
        } catch (MongoException e) {
            throw session.place().failure(e);
        }
    }

    private void dropTemporary() {
        if (temporary != null) {
            target().drop();
        }
    }
}
