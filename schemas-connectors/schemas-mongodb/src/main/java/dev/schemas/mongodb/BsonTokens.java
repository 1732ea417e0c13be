package dev.schemas.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.schemas.json.TokenStream;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/** Walks the bytes of a document, which the server has validated, and makes no object for a key or a number. */
final class BsonTokens implements TokenStream {
    static final String ID = "_id";

    private static final SerializableString ID_BYTES = new SerializedString(ID);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte OLD_BINARY = 2;
    private static final byte UUID_BINARY = 4;

    private final byte[] data;
    private final boolean withoutId;
    private boolean[] isArray = new boolean[8];
    private int depth;
    private JsonToken token = JsonToken.FIELD_NAME;
    private BsonType type = BsonType.DOCUMENT;
    private int keyStart;
    private int valueStart;
    private int next;

    BsonTokens(byte[] data, int start, boolean withoutId) {
        this.data = data;
        this.valueStart = start;
        this.withoutId = withoutId;
    }

    @Override
    public JsonToken nextToken() {
        token = token == JsonToken.FIELD_NAME ? value() : element();
        return token;
    }

    private JsonToken element() {
        if (data[next] == 0) {
            next++;
            return isArray[--depth] ? JsonToken.END_ARRAY : JsonToken.END_OBJECT;
        }
        type = BsonType.findByValue(data[next]);
        keyStart = next + 1;
        valueStart = afterZero(keyStart);
        if (withoutId && depth == 1 && keyIs(ID_BYTES)) {
            next = valueEnd();
            return element();
        }
        return isArray[depth - 1] ? value() : JsonToken.FIELD_NAME;
    }

    private JsonToken value() {
        if (type == BsonType.DOCUMENT || type == BsonType.ARRAY) {
            isArray = depth < isArray.length ? isArray : Arrays.copyOf(isArray, 2 * depth);
            isArray[depth++] = type == BsonType.ARRAY;
            next = valueStart + Integer.BYTES;
            return type == BsonType.ARRAY ? JsonToken.START_ARRAY : JsonToken.START_OBJECT;
        }
        next = valueEnd();
        return type == BsonType.NULL || type == BsonType.UNDEFINED
                ? JsonToken.VALUE_NULL
                : JsonToken.VALUE_EMBEDDED_OBJECT;
    }

    private int valueEnd() {
        return valueStart
                + switch (type) {
                    case BOOLEAN -> 1;
                    case INT32 -> 4;
                    case INT64, DOUBLE, DATE_TIME, TIMESTAMP -> 8;
                    case OBJECT_ID -> 12;
                    case DECIMAL128 -> 16;
                    case STRING, SYMBOL, JAVASCRIPT -> 4 + int32();
                    case BINARY -> 5 + int32();
                    case DB_POINTER -> 16 + int32();
                    case DOCUMENT, ARRAY, JAVASCRIPT_WITH_SCOPE -> int32();
                    case REGULAR_EXPRESSION -> afterZero(afterZero(valueStart)) - valueStart;
                    case NULL, UNDEFINED, MIN_KEY, MAX_KEY, END_OF_DOCUMENT -> 0;
                };
    }

    private int afterZero(int from) {
        int at = from;
        while (data[at] != 0) {
            at++;
        }
        return at + 1;
    }

    private boolean keyIs(SerializableString key) {
        byte[] bytes = key.asUnquotedUTF8();
        return Arrays.equals(data, keyStart, valueStart - 1, bytes, 0, bytes.length);
    }

    @Override
    public @Nullable String nextFieldName() {
        return nextToken() == JsonToken.FIELD_NAME ? currentName() : null;
    }

    @Override
    public boolean nextFieldName(SerializableString key) {
        return nextToken() == JsonToken.FIELD_NAME && keyIs(key);
    }

    @Override
    public JsonToken currentToken() {
        return token;
    }

    @Override
    public String currentName() {
        return new String(data, keyStart, valueStart - 1 - keyStart, UTF_8);
    }

    @Override
    public void skipChildren() {
        if (token.isStructStart()) {
            next = valueEnd() - 1;
            token = element();
        }
    }

    @Override
    public BsonTokens again() {
        return new BsonTokens(data, valueStart, false);
    }

    @Override
    public void close() {}

    BsonType type() {
        return type;
    }

    /** Returns the type nearest to that of the current single value. JSON stands for those that have none. */
    Type kind() {
        return switch (type) {
            case BOOLEAN -> Scalar.BOOLEAN;
            case INT32, INT64, TIMESTAMP -> Scalar.INT64;
            case DOUBLE -> Scalar.FLOAT64;
            case DECIMAL128 -> BsonValueTypes.DECIMAL;
            case DATE_TIME -> TimeType.INSTANT;
            case STRING, SYMBOL, JAVASCRIPT, OBJECT_ID -> Scalar.TEXT;
            case BINARY -> data[valueStart + 4] == UUID_BINARY && int32() == 16 ? Scalar.UUID : Scalar.BINARY;
            default -> Scalar.JSON;
        };
    }

    private int int32() {
        return (int) INTS.get(data, valueStart);
    }

    /** Returns an integer, a boolean as 0 or 1, or the milliseconds of a date. */
    long longValue() {
        return type == BsonType.INT32
                ? int32()
                : type == BsonType.BOOLEAN ? data[valueStart] : (long) LONGS.get(data, valueStart);
    }

    double doubleValue() {
        return Double.longBitsToDouble(longValue());
    }

    /** Returns null for NaN and the infinities. */
    @Nullable
    BigDecimal decimalValue() {
        Decimal128 value = decimal128();
        // BigDecimal has no negative zero.
        return value.isFinite() ? new BigDecimal(value.toString()) : null;
    }

    private Decimal128 decimal128() {
        return Decimal128.fromIEEE754BIDEncoding((long) LONGS.get(data, valueStart + 8), longValue());
    }

    byte[] data() {
        return data;
    }

    /** Returns where the bytes of a string, a binary value or an ObjectId start. */
    int bytesStart() {
        return valueStart
                + (type == BsonType.OBJECT_ID
                        ? 0
                        : type != BsonType.BINARY ? 4 : data[valueStart + 4] == OLD_BINARY ? 9 : 5);
    }

    int bytesEnd() {
        return type == BsonType.OBJECT_ID || type == BsonType.BINARY ? next : next - 1;
    }

    @Override
    public String getText() {
        return switch (type) {
            case BOOLEAN -> Boolean.toString(longValue() != 0);
            case INT32, INT64, TIMESTAMP -> Long.toString(longValue());
            case DOUBLE -> Double.toString(doubleValue());
            case DECIMAL128 -> decimal128().toString();
            case DATE_TIME -> Instant.ofEpochMilli(longValue()).toString();
            case STRING, SYMBOL, JAVASCRIPT -> new String(data, bytesStart(), bytesEnd() - bytesStart(), UTF_8);
            case OBJECT_ID -> HexFormat.of().formatHex(data, bytesStart(), bytesEnd());
            case BINARY -> binaryText();
            default -> extendedJson();
        };
    }

    private String binaryText() {
        byte[] bytes = Arrays.copyOfRange(data, bytesStart(), bytesEnd());
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        return kind() == Scalar.UUID
                ? new UUID(halves.getLong(), halves.getLong()).toString()
                : Base64.getEncoder().encodeToString(bytes);
    }

    /** Has the driver spell a rare kind of value, as the only one of a document under the empty key. */
    private String extendedJson() {
        int length = next - valueStart;
        ByteBuffer document = ByteBuffer.allocate(length + 7).order(ByteOrder.LITTLE_ENDIAN);
        document.putInt(length + 7).put((byte) type.getValue()).put((byte) 0).put(data, valueStart, length);
        String json = new RawBsonDocument(document.array()).toJson();
        return json.substring(json.indexOf(':') + 1, json.length() - 1).strip();
    }
}
