package dev.schemas.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Misfit;
import dev.schemas.vector.VectorBuilder;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bson.BsonType;
import org.bson.types.Decimal128;

/** The bytes of documents, laid end to end. */
final class BsonOutput {
    private ByteBuffer buffer = ByteBuffer.allocate(1 << 12).order(ByteOrder.LITTLE_ENDIAN);

    /**
     * Returns a key as it is stored.
     *
     * @throws Misfit if BSON cannot hold it
     */
    static byte[] key(String name) {
        if (name.contains("\0")) {
            throw new Misfit(name, "cannot be a key in BSON, since it holds NUL");
        }
        return (name + "\0").getBytes(UTF_8);
    }

    /**
     * Returns a number as it is stored.
     *
     * @throws Misfit if it would be rounded
     */
    static Decimal128 decimal(BigDecimal value) {
        try {
            return new Decimal128(value);
        } catch (NumberFormatException inexact) {
            throw new Misfit(value, "does not fit the 34 digits of a BSON decimal; round it, or write it as text");
        }
    }

    byte[] bytes() {
        return buffer.array();
    }

    int size() {
        return buffer.position();
    }

    /** Writes the type and key of an element, and returns the buffer with room for {@code length} bytes of its value. */
    ByteBuffer element(BsonType type, byte[] key, int length) {
        return room(1L + key.length + length).put((byte) type.getValue()).put(key);
    }

    void string(byte[] key, byte[] text, int from, int length) {
        element(BsonType.STRING, key, length + 5)
                .putInt(length + 1)
                .put(text, from, length)
                .put((byte) 0);
    }

    void string(byte[] key, byte[] text) {
        string(key, text, 0, text.length);
    }

    void decimal(byte[] key, BigDecimal value) {
        Decimal128 stored = decimal(value);
        element(BsonType.DECIMAL128, key, 16).putLong(stored.getLow()).putLong(stored.getHigh());
    }

    /** Starts a document or array inside another, and returns what {@link #endDocument} needs. */
    int start(BsonType type, byte[] key) {
        element(type, key, 0);
        return startDocument();
    }

    int startDocument() {
        return room(4).putInt(0).position() - 4;
    }

    void endDocument(int start) {
        room(1).put((byte) 0).putInt(start, size() - start);
    }

    /** Takes back what was written after a size. */
    void truncate(int size) {
        buffer.position(size);
    }

    private ByteBuffer room(long length) {
        if (buffer.remaining() < length) {
            buffer = ByteBuffer.allocate(VectorBuilder.grown(buffer.capacity(), size() + length))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }
}
