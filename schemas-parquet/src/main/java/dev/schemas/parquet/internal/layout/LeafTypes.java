package dev.schemas.parquet.internal.layout;

import dev.schemas.error.Messages;
import dev.schemas.parquet.internal.layout.StoredAs.Form;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.TimeType.Kind;
import dev.schemas.type.Type;
import java.util.UUID;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Finds the type of a column. An annotation that is unknown, or does not suit the physical type, is ignored. */
public final class LeafTypes {
    private static final int LONGEST_DECIMAL = 1000;

    record Typed(Type type, StoredAs storedAs) {}

    private final Physical physical;
    private final int width;
    private final boolean optional;

    private LeafTypes(SchemaElement element) {
        physical = Physical.of(element);
        optional = element.repetition_type == FieldRepetitionType.OPTIONAL;
        width = physical == Physical.FIXED_LEN_BYTE_ARRAY ? element.type_length : physical.width();
        if (physical == Physical.FIXED_LEN_BYTE_ARRAY && width <= 0) {
            throw Unreadable.damaged("the column " + Messages.quote(element.name) + " has a fixed length of " + width);
        }
    }

    static Typed of(SchemaElement element) {
        LeafTypes types = new LeafTypes(element);
        Typed typed = null;
        if (element.isSetLogicalType() && element.logicalType.isSet()) {
            typed = types.logical(element.logicalType);
        } else if (element.isSetConverted_type()) {
            typed = types.converted(element);
        }
        return typed != null ? typed : types.as(types.bare(), Form.PLAIN);
    }

    private @Nullable Typed logical(LogicalType logical) {
        return switch (logical.getSetField()) {
            case STRING, ENUM -> text(Scalar.TEXT);
            case JSON -> text(Scalar.JSON);
            case DECIMAL -> decimal(logical.getDECIMAL().precision, logical.getDECIMAL().scale);
            case DATE -> date();
            case TIME -> time(Kind.TIME, digits(logical.getTIME().unit));
            case TIMESTAMP ->
                time(
                        logical.getTIMESTAMP().isAdjustedToUTC ? Kind.INSTANT : Kind.DATE_TIME,
                        digits(logical.getTIMESTAMP().unit));
            case INTEGER -> integer(logical.getINTEGER().bitWidth, logical.getINTEGER().isSigned);
            case UUID -> isFixed(16) ? as(Scalar.UUID, Form.PLAIN) : null;
            case FLOAT16 -> isFixed(2) ? as(Scalar.FLOAT32, Form.FLOAT16) : null;
            case UNKNOWN -> optional ? as(Scalar.TEXT, Form.NOTHING) : null;
            default -> null;
        };
    }

    private @Nullable Typed converted(SchemaElement element) {
        return switch (element.converted_type) {
            case UTF8, ENUM -> text(Scalar.TEXT);
            case JSON -> text(Scalar.JSON);
            case DECIMAL -> decimal(element.precision, element.scale);
            case DATE -> date();
            case TIME_MILLIS -> time(Kind.TIME, 3);
            case TIME_MICROS -> time(Kind.TIME, 6);
            case TIMESTAMP_MILLIS -> time(Kind.INSTANT, 3);
            case TIMESTAMP_MICROS -> time(Kind.INSTANT, 6);
            case INT_8 -> integer(8, true);
            case INT_16 -> integer(16, true);
            case UINT_8 -> integer(8, false);
            case UINT_16 -> integer(16, false);
            case UINT_32 -> integer(32, false);
            case UINT_64 -> integer(64, false);
            default -> null;
        };
    }

    private Type bare() {
        return switch (physical) {
            case BOOLEAN -> Scalar.BOOLEAN;
            case INT32 -> Scalar.INT32;
            case INT64 -> Scalar.INT64;
            case INT96 -> TimeType.INSTANT;
            case FLOAT -> Scalar.FLOAT32;
            case DOUBLE -> Scalar.FLOAT64;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Scalar.BINARY;
        };
    }

    private @Nullable Typed text(Scalar type) {
        return bare() == Scalar.BINARY ? as(type, Form.PLAIN) : null;
    }

    private @Nullable Typed date() {
        return physical == Physical.INT32 ? as(Scalar.DATE, Form.PLAIN) : null;
    }

    private @Nullable Typed decimal(int precision, int scale) {
        if (!bare().isInteger() && bare() != Scalar.BINARY) {
            return null;
        }
        Type type = decimalType(precision, scale);
        return new Typed(
                type, new StoredAs(physical, width, type == Scalar.TEXT ? Form.LONG_DECIMAL : Form.PLAIN, scale));
    }

    /** Returns the type that holds a stored decimal, which is text if it has more than 38 digits. */
    public static Type decimalType(int precision, int scale) {
        // Ignoring the annotation would give the unscaled number, a wrong value.
        if (precision < 1 || scale < 0 || scale > precision || precision > LONGEST_DECIMAL) {
            throw Unreadable.unsupported(
                    "the type decimal(" + precision + ", " + scale + ")", "write the column as text");
        }
        return precision <= DecimalType.MAX_PRECISION ? new DecimalType(precision, scale) : Scalar.TEXT;
    }

    private @Nullable Typed time(Kind kind, int digits) {
        return bare().isInteger() ? as(new TimeType(kind, digits), digits == 3 ? Form.MILLIS : Form.PLAIN) : null;
    }

    private static int digits(TimeUnit unit) {
        if (!unit.isSet()) {
            throw Unreadable.unsupported(
                    "a time unit other than milliseconds, microseconds and nanoseconds", "write one of those");
        }
        return unit.isSetMILLIS() ? 3 : unit.isSetMICROS() ? 6 : 9;
    }

    private @Nullable Typed integer(int bits, boolean signed) {
        if (physical == Physical.INT64) {
            return signed ? null : as(new DecimalType(20, 0), Form.UNSIGNED);
        }
        if (physical != Physical.INT32) {
            return null;
        }
        int needed = signed ? bits : bits + 1;
        Scalar type =
                needed <= 8 ? Scalar.INT8 : needed <= 16 ? Scalar.INT16 : needed <= 32 ? Scalar.INT32 : Scalar.INT64;
        return as(type, signed ? Form.PLAIN : Form.UNSIGNED);
    }

    private boolean isFixed(int length) {
        return physical == Physical.FIXED_LEN_BYTE_ARRAY && width == length;
    }

    private Typed as(Type type, Form form) {
        return new Typed(type, new StoredAs(physical, width, form, 0));
    }
}
