package dev.schemas.mongodb;

import dev.schemas.batch.Faults;
import dev.schemas.bind.Conversion;
import dev.schemas.bind.Conversions;
import dev.schemas.bind.Leniency;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.json.Encoding;
import dev.schemas.json.TokenStream;
import dev.schemas.text.TextParser;
import dev.schemas.text.Utf8;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Times;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.bson.BsonType;

/** Reads the single values of one field. The usual kind is copied, and any other goes through binding's conversions. */
final class BsonValueReader implements Encoding.ValueReader {
    static final long MILLIS_PER_DAY = 86_400_000;

    private final Field field;
    private final Type type;
    private final boolean inferred;
    private final TextParser parser;
    private final Map<Type, Optional<Conversion>> conversions = new HashMap<>();

    BsonValueReader(Field field, boolean inferred) {
        this.field = field;
        this.type = field.type();
        this.inferred = inferred;
        this.parser = TextParser.of(field);
    }

    @Override
    public void append(TokenStream tokens, VectorBuilder out) {
        BsonTokens in = (BsonTokens) tokens;
        if (type == Scalar.JSON) {
            ((BytesBuilder) out).append(PlainJson.value(in));
        } else if (!copy(in, out)) {
            Type kind = in.kind();
            if (inferred && !(kind.equals(type) || (kind.isNumeric() && type.isNumeric()))) {
                throw new Misfit(in.getText(), "is " + kindOf(in) + ", unlike the values before it");
            }
            convert(in, kind, out);
        }
    }

    private boolean copy(BsonTokens in, VectorBuilder out) {
        BsonType stored = in.type();
        if (stored == BsonType.STRING
                && type == Scalar.TEXT
                && Utf8.isValid(in.data(), in.bytesStart(), in.bytesEnd())) {
            ((BytesBuilder) out).append(in.data(), in.bytesStart(), in.bytesEnd());
        } else if (stored == BsonType.DOUBLE && type == Scalar.FLOAT64) {
            ((DoubleBuilder) out).append(in.doubleValue());
        } else if (stored == BsonType.INT32 && type == Scalar.FLOAT64) {
            ((DoubleBuilder) out).append((double) in.longValue());
        } else if (stored == BsonType.BOOLEAN && type == Scalar.BOOLEAN) {
            ((LongBuilder) out).append(in.longValue());
        } else if ((stored == BsonType.INT32 || stored == BsonType.INT64)
                && type instanceof Scalar integer
                && type.isInteger()
                && in.longValue() >= integer.min()
                && in.longValue() <= integer.max()) {
            ((LongBuilder) out).append(in.longValue());
        } else {
            return false;
        }
        return true;
    }

    private void convert(BsonTokens in, Type kind, VectorBuilder out) {
        if (in.type() == BsonType.DATE_TIME) {
            date(in, out);
        } else if (in.type() == BsonType.DECIMAL128) {
            decimal(in, out);
        } else if (type == Scalar.BINARY && kind.layout() == Layout.BYTES && kind != Scalar.JSON) {
            ((BytesBuilder) out).append(in.data(), in.bytesStart(), in.bytesEnd());
        } else if (in.type() == BsonType.OBJECT_ID || kind == Scalar.UUID) {
            parser.append(out, in.getText());
        } else if (kind == Scalar.TEXT || (kind == Scalar.BINARY && type.isTextual())) {
            parser.append(out, in.data(), in.bytesStart(), in.bytesEnd());
        } else if (kind == Scalar.FLOAT64) {
            through(in, kind, new DoubleVector(1, new double[] {in.doubleValue()}, null), out);
        } else if (kind.layout() == Layout.LONG) {
            through(in, kind, new LongVector(1, new long[] {in.longValue()}, null), out);
        } else {
            throw wrongKind(in);
        }
    }

    private void date(BsonTokens in, VectorBuilder out) {
        long millis = in.longValue();
        if (type instanceof TimeType time && time.kind() != TimeType.Kind.TIME) {
            ((LongBuilder) out)
                    .append(Times.ticks(
                            time,
                            Math.floorDiv(millis, 1000),
                            Math.floorMod(millis, 1000) * 1_000_000,
                            field.has(Trait.Truncate.class)));
        } else if (type == Scalar.DATE) {
            if (millis % MILLIS_PER_DAY != 0) {
                throw new Misfit(in.getText(), "has a time of day");
            }
            ((LongBuilder) out).append(Times.days(LocalDate.ofEpochDay(millis / MILLIS_PER_DAY)));
        } else if (type.isTextual()) {
            parser.append(out, in.getText());
        } else {
            throw wrongKind(in);
        }
    }

    private void decimal(BsonTokens in, VectorBuilder out) {
        BigDecimal stored = in.decimalValue();
        if (stored != null && type instanceof DecimalType decimal && stored.scale() == decimal.scale()) {
            Decimals.append(decimal, out, stored);
            return;
        }
        BigDecimal value = stored == null ? null : stored.stripTrailingZeros();
        if (value == null
                || type.isTextual()
                || Math.max(value.scale(), value.precision() - Math.min(0, value.scale()))
                        > DecimalType.MAX_PRECISION) {
            parser.append(out, in.getText());
            return;
        }
        DecimalType exact = new DecimalType(DecimalType.MAX_PRECISION, Math.max(0, value.scale()));
        through(in, exact, Values.toVector(exact, List.of(value)), out);
    }

    private void through(BsonTokens in, Type kind, Vector value, VectorBuilder out) {
        Conversion conversion =
                conversions.computeIfAbsent(kind, this::conversion).orElseThrow(() -> wrongKind(in));
        out.appendRange(conversion.apply(value, Faults.THROW), 0, 1);
    }

    private Optional<Conversion> conversion(Type kind) {
        try {
            return Optional.of(Conversions.between(kind, field, Leniency.READ, field.column()));
        } catch (ValidationException none) {
            return Optional.empty();
        }
    }

    private Misfit wrongKind(BsonTokens in) {
        return new Misfit(in.getText(), "is " + kindOf(in) + ", which does not convert");
    }

    private static String kindOf(BsonTokens in) {
        return "of the BSON type " + in.type().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
