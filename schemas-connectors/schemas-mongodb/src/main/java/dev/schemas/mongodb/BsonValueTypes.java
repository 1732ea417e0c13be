package dev.schemas.mongodb;

import dev.schemas.json.Encoding;
import dev.schemas.json.TokenStream;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;

/** Finds the type of some single values. Kinds that no one type holds exactly make JSON. */
final class BsonValueTypes implements Encoding.ValueTypes {
    /** Stands for a decimal of any size. */
    static final DecimalType DECIMAL = new DecimalType(DecimalType.MAX_PRECISION, 0);

    private final Set<Type> kinds = new HashSet<>();
    private int wholeDigits = 1;
    private int scale;
    private long largest;

    @Override
    public void offer(TokenStream tokens) {
        BsonTokens in = (BsonTokens) tokens;
        Type kind = in.kind();
        kinds.add(kind);
        if (kind == Scalar.INT64) {
            largest = Math.max(largest, Math.abs(Math.max(-Long.MAX_VALUE, in.longValue())));
        } else if (kind.equals(DECIMAL)) {
            BigDecimal value = in.decimalValue();
            if (value == null) {
                kinds.add(Scalar.JSON);
            } else {
                wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
                scale = Math.max(scale, value.scale());
            }
        }
    }

    @Override
    public Type type(boolean sampled) {
        if (kinds.contains(DECIMAL) && Set.of(DECIMAL, Scalar.INT64).containsAll(kinds)) {
            int digits = Math.max(wholeDigits, Long.toString(largest).length()) + scale;
            return digits > DecimalType.MAX_PRECISION
                    ? Scalar.JSON
                    : new DecimalType(sampled ? DecimalType.MAX_PRECISION : digits, scale);
        }
        if (kinds.equals(Set.of(Scalar.INT64, Scalar.FLOAT64)) && largest < 1L << 53) {
            return Scalar.FLOAT64;
        }
        return kinds.size() == 1 ? kinds.iterator().next() : Scalar.JSON;
    }
}
