package dev.schemas.mongodb;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bson.BsonDocument;
import org.bson.Document;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * The collection of a write, as it was found.
 *
 * @param options what it was created with, or null if it is missing
 */
record Destination(@Nullable BsonDocument options, List<BsonDocument> indexes, boolean holdsRows) {
    /** Looks at the collection, and refuses a write that it should not take. */
    static Destination checked(Session session, DocumentShape shape, WriteOptions.Mode mode) {
        String name = session.place().name();
        refuse(
                !session.database().getWriteConcern().isAcknowledged(),
                name + ": with w=0 a lost write would go unnoticed; remove it");
        BsonDocument description = session.description();
        if (description == null) {
            return new Destination(null, List.of(), false);
        }
        String type = description.getString("type").getValue();
        refuse(type.equals("view"), name + ": this is a view; write to the collection beneath it");
        RawBsonDocument first = session.collection().find().first();
        Destination found = new Destination(
                description.getDocument("options", new BsonDocument()),
                session.collection().listIndexes(BsonDocument.class).into(new ArrayList<>()),
                first != null);
        if (mode == WriteOptions.Mode.REPLACE) {
            refuse(
                    !type.equals("collection") || isSharded(session),
                    name + ": a time series or a collection of a sharded cluster cannot be swapped for a new one;"
                            + " use upsert(), or empty it and use append()");
        } else if (first != null) {
            refuse(
                    mode == WriteOptions.Mode.CREATE,
                    name + " already holds rows; say what becomes of them with append(), replace() or upsert()");
            requireSameSpelling(name, first, shape.rowType());
            refuse(
                    mode == WriteOptions.Mode.UPSERT && !found.hasIndexFor(shape.keyColumns()),
                    name + ": no index starts with a field of the key (" + Messages.list(shape.keyColumns())
                            + "), so each row would scan the collection; create one, or name the key _id with @Column");
        }
        return found;
    }

    private static boolean isSharded(Session session) {
        return "isdbgrid"
                .equals(session.database().runCommand(new Document("hello", 1)).getString("msg"));
    }

    /** A second spelling would leave the collection's other readers with stale or missing values. */
    private static void requireSameSpelling(String name, BsonDocument stored, RowType rowType) {
        Set<String> keys = stored.keySet();
        Map<String, String> others = keys.stream()
                .filter(key -> !key.equals(BsonTokens.ID) && !rowType.columns().contains(key))
                .collect(Collectors.toMap(Names::matchKey, key -> key, (first, second) -> first));
        for (Field field : rowType.fields()) {
            String other = others.get(Names.matchKey(field.column()));
            if (other != null
                    && !keys.contains(field.column())
                    && !field.column().equals(BsonTokens.ID)) {
                throw new ValidationException(name + ": the documents have the key " + Messages.quote(other) + ", but "
                        + field.label() + " would be written as " + Messages.quote(field.column())
                        + "; give its exact name with @Column");
            }
        }
    }

    boolean hasIndexFor(List<String> keys) {
        return keys.contains(BsonTokens.ID)
                || indexes.stream()
                        .anyMatch(
                                index -> keys.contains(index.getDocument("key").getFirstKey()));
    }

    private static void refuse(boolean wrong, String message) {
        if (wrong) {
            throw new ValidationException(message);
        }
    }
}
