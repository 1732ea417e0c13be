package dev.schemas.mongodb;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the documents of a write look like.
 *
 * @param keys the fields by which a document is found
 * @param objectIds the columns whose text is written as ObjectIds
 */
record DocumentShape(RowType rowType, List<Field> keys, Set<String> objectIds) {
    static DocumentShape of(String sink, RowType rowType, WriteOptions options) {
        if (rowType.anyField(field -> field.column().contains("\0"))) {
            throw new ValidationException(sink + ": BSON cannot hold a name with NUL in it; rename the field");
        }
        List<Field> keys =
                options.keys().stream().map(name -> field(sink, rowType, name)).toList();
        keys = keys.isEmpty()
                ? rowType.fields().stream()
                        .filter(field -> field.has(Trait.Key.class))
                        .toList()
                : keys;
        if (options.mode() == WriteOptions.Mode.UPSERT) {
            keys = keys.isEmpty()
                    ? rowType.fields().stream()
                            .filter(field -> field.column().equals(BsonTokens.ID))
                            .toList()
                    : keys;
            checkUpsert(sink, rowType, keys);
        }
        Set<String> objectIds = new HashSet<>();
        for (String name : options.objectIds()) {
            Field field = field(sink, rowType, name);
            if ((field.type() instanceof ListType list ? list.element() : field.type()) != Scalar.TEXT) {
                throw new ValidationException(
                        sink + ": objectIds takes text, but " + field.label() + " is " + field.type());
            }
            objectIds.add(field.column());
        }
        return new DocumentShape(rowType, keys, objectIds);
    }

    private static Field field(String sink, RowType rowType, String name) {
        return rowType.fields().stream()
                .filter(field -> field.name().equals(name) || field.column().equals(name))
                .findFirst()
                .orElseThrow(() -> new ValidationException(
                        sink + ": no field " + Messages.quote(name) + Messages.suggestion(name, rowType.columns())
                                + " Fields here: " + Messages.list(rowType.columns())));
    }

    private static void checkUpsert(String sink, RowType rowType, List<Field> keys) {
        if (keys.isEmpty() || rowType.isUnion()) {
            throw new ValidationException(
                    sink + ": an upsert needs a key; name it as in upsert(field), or mark it with @Key");
        }
        for (Field key : keys) {
            if ((key.type().isNested() && !(key.type() instanceof RowType)) || key.type() == Scalar.JSON) {
                throw new ValidationException(sink + ": " + key.label() + " is " + key.type()
                        + " and cannot be a key, since MongoDB would match its parts");
            }
        }
        for (Field field : rowType.fields()) {
            if (!Pushdown.isPlain(field.column())) {
                throw new ValidationException(sink + ": an update would take the name " + Messages.quote(field.column())
                        + " for a path or an operator; rename the field so that it has no dot and no leading $");
            }
        }
    }

    List<String> keyColumns() {
        return keys.stream().map(Field::column).toList();
    }

    boolean hasSecrets() {
        return rowType.anyField(field -> field.has(Trait.Sensitive.class));
    }
}
