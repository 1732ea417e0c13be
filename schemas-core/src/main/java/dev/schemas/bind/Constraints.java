package dev.schemas.bind;

import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.text.RegexSearch;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Comparison;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Layout;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Checks the constraints of a field that concern single values. Uniqueness needs all rows, so the engine checks it. */
public final class Constraints {
    private final Type type;
    private final List<Rule> rules;

    private record Rule(RowTest holds, String otherwise) {}

    private interface RowTest {
        boolean test(Vector flat, int row);
    }

    private Constraints(Type type, List<Rule> rules) {
        this.type = type;
        this.rules = rules;
    }

    /** Reports each value of a column that breaks one of the field's constraints. */
    public static void check(Field field, Vector values, Faults faults) {
        of(field).check(values, faults);
    }

    static Constraints of(Field field) {
        Type type = field.type();
        List<Rule> rules = new ArrayList<>();
        for (Trait trait : field.traits()) {
            if (trait instanceof Trait.Min min) {
                rules.add(new Rule(
                        bound(field, min.value(), Comparison.GE),
                        "is below @Min(" + min.value().toPlainString() + ")"));
            } else if (trait instanceof Trait.Max max) {
                rules.add(new Rule(
                        bound(field, max.value(), Comparison.LE),
                        "is above @Max(" + max.value().toPlainString() + ")"));
            } else if (trait instanceof Trait.Length length) {
                require(field, hasLength(type), "@Length");
                rules.add(new Rule(
                        (flat, row) -> length(type, flat, row) >= length.min(),
                        "is shorter than @Length(min = " + length.min() + ")"));
                rules.add(new Rule(
                        (flat, row) -> length(type, flat, row) <= length.max(),
                        "is longer than @Length(max = " + length.max() + ")"));
            } else if (trait instanceof Trait.NotEmpty) {
                require(field, hasLength(type), "@NotEmpty");
                rules.add(new Rule((flat, row) -> length(type, flat, row) > 0, "breaks @NotEmpty"));
            } else if (trait instanceof Trait.Matches matches) {
                require(field, type.isTextual(), "@Pattern");
                Pattern pattern = Pattern.compile(matches.regex());
                rules.add(new Rule(
                        (flat, row) -> matches(pattern, flat.asBytes(), row),
                        "does not match @Pattern(" + Messages.quote(matches.regex()) + ")"));
            }
        }
        return new Constraints(type, List.copyOf(rules));
    }

    boolean isEmpty() {
        return rules.isEmpty();
    }

    void check(Vector values, Faults faults) {
        if (rules.isEmpty()) {
            return;
        }
        Vector flat = values.flat();
        for (Rule rule : rules) {
            for (int row = 0; row < flat.size(); row++) {
                try {
                    if (!flat.isNull(row) && !rule.holds().test(flat, row)) {
                        // A whole list or map may hold a sensitive field.
                        faults.report(
                                row, type.isNested() ? null : TextPrinter.show(type, flat, row), rule.otherwise());
                    }
                } catch (Misfit misfit) {
                    faults.report(row, misfit);
                }
            }
        }
    }

    private static boolean matches(Pattern pattern, BytesVector text, int row) {
        RegexSearch search = new RegexSearch(pattern);
        search.start(text.data(), text.offsets()[row], text.offsets()[row + 1]);
        return search.matches();
    }

    private static RowTest bound(Field field, BigDecimal limit, Comparison wanted) {
        Type type = field.type();
        require(field, type.isNumeric(), "@Min and @Max");
        if (type.isFloating()) {
            double edge = type == Scalar.FLOAT32 ? (double) limit.floatValue() : limit.doubleValue();
            return (flat, row) -> wanted == Comparison.GE
                    ? flat.asDoubles().get(row) >= edge
                    : flat.asDoubles().get(row) <= edge;
        }
        DecimalType decimal = DecimalType.holding(type);
        BigInteger unscaled = limit.setScale(
                        decimal.scale(), wanted == Comparison.GE ? RoundingMode.CEILING : RoundingMode.FLOOR)
                .unscaledValue();
        if (type.layout() == Layout.LONG && unscaled.bitLength() < 64) {
            long edge = unscaled.longValue();
            return (flat, row) -> wanted.holds(Long.compare(((LongVector) flat).get(row), edge));
        }
        return (flat, row) -> wanted.holds(Decimals.get(decimal, flat, row).compareTo(limit));
    }

    private static boolean hasLength(Type type) {
        return type.layout() == Layout.BYTES || type instanceof ListType || type instanceof MapType;
    }

    private static int length(Type type, Vector flat, int row) {
        if (!(flat instanceof BytesVector bytes)) {
            int[] offsets = flat instanceof ListVector lists
                    ? lists.offsets()
                    : flat.asMaps().offsets();
            return offsets[row + 1] - offsets[row];
        }
        return type.isTextual() ? bytes.codePoints(row) : bytes.length(row);
    }

    private static void require(Field field, boolean fits, String constraint) {
        if (!fits) {
            throw new ValidationException(
                    constraint + " cannot apply to " + field.label() + ", which is " + field.type());
        }
    }
}
