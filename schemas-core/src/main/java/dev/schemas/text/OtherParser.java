package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.Times;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import dev.schemas.vector.WideDecimalBuilder;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.YearMonth;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.Function;

/** Reads the types that are converted one value at a time. */
final class OtherParser implements ColumnParser {
    private final Type type;
    private final Appender appender;

    @FunctionalInterface
    private interface Appender {
        void append(VectorBuilder out, byte[] data, int from, int to);
    }

    private OtherParser(Type type, Appender appender) {
        this.type = type;
        this.appender = appender;
    }

    static OtherParser wideDecimals(DecimalType type, DecimalParser decimals) {
        return new OtherParser(type, (out, data, from, to) -> {
            long unscaled = decimals.quick(data, from, to);
            if (unscaled != LongParser.LEFT) {
                ((WideDecimalBuilder) out).append(unscaled >> 63, unscaled);
            } else if (!decimals.appendPlain((WideDecimalBuilder) out, data, from, to)) {
                ((WideDecimalBuilder) out)
                        .append(decimals.exact(string(data, from, to)).unscaledValue());
            }
        });
    }

    static OtherParser times(Type type, TimeText times) {
        return converting(
                type,
                text -> type == Scalar.OFFSET_DATE_TIME
                        ? times.read(text).asOffsetDateTime()
                        : times.hasPattern() ? YearMonth.from(times.read(text).asDate()) : yearMonth(text));
    }

    static OtherParser of(Scalar type) {
        return switch (type) {
            case UUID -> new OtherParser(type, OtherParser::appendUuid);
            case CHAR -> converting(type, OtherParser::character);
            case BINARY -> converting(type, OtherParser::binary);
            case URI -> converting(type, OtherParser::uri);
            case DURATION -> converting(type, OtherParser::duration);
            case JSON -> converting(type, JsonCheck::checked);
            default -> throw new IllegalArgumentException(type + " has a parser of its own");
        };
    }

    private static OtherParser converting(Type type, Function<String, Object> convert) {
        return new OtherParser(
                type, (out, data, from, to) -> Values.append(type, out, convert.apply(string(data, from, to))));
    }

    @Override
    public Vector parse(Slices text, boolean cells, Faults faults) {
        VectorBuilder out = VectorBuilder.of(type, text.count());
        Cursor cursor = new Cursor(text, cells && !CellRules.isText(type), faults);
        boolean markers = !CellRules.hasMarkerValues(type);
        for (int row = 0; row < text.count(); row++) {
            if (!cursor.moveTo(row)
                    || (cursor.standsForNull() && (markers || (type != Scalar.BINARY && cursor.from == cursor.to)))) {
                out.appendNull();
                continue;
            }
            try {
                appender.append(out, text.data(), cursor.from, cursor.to);
            } catch (Misfit misfit) {
                out.appendNull();
                cursor.fail(row, misfit);
            }
        }
        return out.build();
    }

    @Override
    public void append(VectorBuilder out, byte[] data, int from, int to) {
        appender.append(out, data, from, to);
    }

    private static String string(byte[] data, int from, int to) {
        if (!Utf8.isValid(data, from, to)) {
            throw new Misfit(null, Utf8.RULE);
        }
        return new String(data, from, to - from, UTF_8);
    }

    /** UUID.fromString would also take "1-2-3-4-5". */
    private static void appendUuid(VectorBuilder out, byte[] data, int from, int to) {
        boolean valid = to - from == 36;
        for (int i = 0; valid && i < 36; i++) {
            valid = (i == 8 || i == 13 || i == 18 || i == 23)
                    ? data[from + i] == '-'
                    : HexFormat.isHexDigit(data[from + i]);
        }
        if (!valid) {
            throw new Misfit(null, "is not a UUID such as 123e4567-e89b-12d3-a456-426614174000");
        }
        byte[] lower = new byte[36];
        for (int i = 0; i < lower.length; i++) {
            lower[i] = (byte) (data[from + i] | 0x20);
        }
        ((BytesBuilder) out).append(lower);
    }

    private static String character(String text) {
        if (text.length() != 1) {
            throw new Misfit(text, "is not exactly one char");
        }
        return text;
    }

    private static byte[] binary(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw new Misfit(text, "is not Base64");
        }
    }

    private static URI uri(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            throw new Misfit(text, "is not a URI: " + e.getReason() + " at index " + e.getIndex());
        }
    }

    private static Duration duration(String text) {
        try {
            return Duration.parse(text);
        } catch (DateTimeException e) {
            throw new Misfit(text, "is not a duration such as PT1H30M");
        }
    }

    private static YearMonth yearMonth(String text) {
        try {
            return Times.yearMonth(text);
        } catch (DateTimeException e) {
            throw new Misfit(text, "is not a month such as 2024-05; name any other spelling with @Format");
        }
    }

    /** Apart, so that Jackson is loaded only where a column holds JSON. */
    private static final class JsonCheck {
        private static final JsonFactory FACTORY = new JsonFactory();

        static String checked(String text) {
            try (JsonParser parser = FACTORY.createParser(text)) {
                if (parser.nextToken() != null && parser.skipChildren().nextToken() == null) {
                    return text;
                }
            } catch (IOException e) {
                throw new Misfit(text, "is not valid JSON");
            }
            throw new Misfit(text, "is not exactly one JSON value");
        }
    }
}
