package dev.schemas.mongodb;

import dev.schemas.json.Encoding;
import dev.schemas.type.Field;
import java.nio.ByteBuffer;

/** BSON, for the readers that it shares with JSON. */
enum BsonEncoding implements Encoding {
    WHOLE,
    /** Passes over a document's {@code _id}, which the server stores first. */
    WITHOUT_ID;

    @Override
    public BsonTokens tokens(ByteBuffer row) {
        return new BsonTokens(row.array(), row.arrayOffset() + row.position(), this == WITHOUT_ID);
    }

    @Override
    public ValueReader reader(Field field, boolean inferred) {
        return new BsonValueReader(field, inferred);
    }

    @Override
    public ValueTypes valueTypes() {
        return new BsonValueTypes();
    }

    @Override
    public String scanAll() {
        return "say inferFromAllRows()";
    }
}
