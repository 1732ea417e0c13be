package dev.schemas.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.io.Interrupts;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/** An open database, and what it says of one collection. */
record Session(Place place, MongoDatabase database, Runnable release) implements AutoCloseable {
    MongoCollection<RawBsonDocument> collection() {
        return collection(place.collection());
    }

    MongoCollection<RawBsonDocument> collection(String name) {
        return database.getCollection(name, RawBsonDocument.class);
    }

    /** Returns the collection's {@code type} and {@code options}, or null if there is none. */
    @Nullable
    BsonDocument description() {
        return database.listCollections(BsonDocument.class)
                .filter(Filters.eq("name", place.collection()))
                .first();
    }

    /** Returns the description. MongoDB itself reads a misspelt collection as an empty one. */
    BsonDocument requireCollection() {
        BsonDocument description = description();
        if (description == null) {
            List<String> names = database.listCollectionNames().into(new ArrayList<>());
            throw new ValidationException(place.name() + ": there is no such collection"
                    + Messages.suggestion(place.collection(), names)
                    + (names.isEmpty() ? " The database has none." : " Collections there: " + Messages.list(names)));
        }
        return description;
    }

    @Override
    public void close() {
        Interrupts.despite(release::run);
    }
}
