package dev.schemas.internal.term;

import dev.schemas.batch.Distinctly;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.bind.Conversion;
import dev.schemas.bind.Conversions;
import dev.schemas.bind.FieldBinder;
import dev.schemas.bind.Leniency;
import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings terms to one type, or to the type of a field. */
public final class Coercion {
    private Coercion() {}

    /**
     * Converts terms to the narrowest type that holds them all.
     *
     * @throws ValidationException if there is none
     */
    public static List<Term> unify(List<Term> terms) {
        Type guide = terms.stream()
                .filter(term -> !(term instanceof Term.Constant))
                .findFirst()
                .or(() -> terms.stream().filter(term -> !term.nullable()).findFirst())
                .orElse(terms.get(0))
                .type();
        List<Term> adapted =
                terms.stream().map(term -> Literals.adapt(term, guide)).toList();
        Type common = adapted.get(0).type();
        for (Term term : adapted) {
            Type wider = common(common, term.type());
            if (wider == null) {
                boolean numbers = common.isNumeric() && term.type().isNumeric();
                throw new ValidationException(
                        adapted.get(0) + " is " + adapted.get(0).type() + ", but " + term + " is " + term.type()
                                + (numbers
                                        ? "; cast one with toDouble() or toDecimal(precision, scale)"
                                        : "; cast one of them"));
            }
            common = wider;
        }
        Type result = common;
        return adapted.stream().map(term -> cast(term, result)).toList();
    }

    /** Returns the narrowest type that holds both, or null. */
    public static @Nullable Type common(Type a, Type b) {
        if (a.equals(b)) {
            return a;
        }
        if (a.isInteger() && b.isInteger()) {
            return ((Scalar) a).max() > ((Scalar) b).max() ? a : b;
        }
        if (a.isNumeric() && b.isNumeric()) {
            if (a.isFloating() || b.isFloating()) {
                return a instanceof DecimalType || b instanceof DecimalType ? null : Scalar.FLOAT64;
            }
            DecimalType x = DecimalType.holding(a);
            DecimalType y = DecimalType.holding(b);
            int scale = Math.max(x.scale(), y.scale());
            return decimal(Math.max(x.precision() - x.scale(), y.precision() - y.scale()) + scale, scale);
        }
        if (a instanceof EnumType x && b instanceof EnumType y) {
            return x.symbols().equals(y.symbols()) ? a : null;
        }
        if (a.isTextual() && b.isTextual()) {
            return a == Scalar.TEXT || b == Scalar.TEXT ? Scalar.TEXT : null;
        }
        if (a instanceof TimeType x && b instanceof TimeType y) {
            return x.kind() == y.kind() ? x.withDigits(Math.max(x.digits(), y.digits())) : null;
        }
        if (a == Scalar.DATE || b == Scalar.DATE) {
            return (a == Scalar.DATE ? b : a) instanceof TimeType time && time.kind() == TimeType.Kind.DATE_TIME
                    ? time
                    : null;
        }
        return commonNested(a, b);
    }

    private static @Nullable Type commonNested(Type a, Type b) {
        if (a instanceof ListType x && b instanceof ListType y) {
            Type element = common(x.element(), y.element());
            return element == null ? null : new ListType(element, x.elementNullable() || y.elementNullable());
        }
        if (a instanceof MapType x && b instanceof MapType y) {
            Type key = common(x.key(), y.key());
            Type value = common(x.value(), y.value());
            return key == null || value == null
                    ? null
                    : new MapType(key, value, x.valueNullable() || y.valueNullable());
        }
        return a instanceof RowType x && b instanceof RowType y ? commonRow(x, y) : null;
    }

    /** Returns the fields of both, matched by name; one that either lacks is optional. Null if a pair has no common type. */
    public static @Nullable RowType commonRow(RowType a, RowType b) {
        ColumnMatch match = ColumnMatch.of("the second input", b.columns(), a);
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < a.size(); i++) {
            Field field = a.field(i);
            Field other = match.columnOf(i) < 0 ? field.withNullable(true) : b.field(match.columnOf(i));
            Type type = common(field.type(), other.type());
            if (type == null) {
                return null;
            }
            fields.add(
                    field.equals(other)
                            ? field
                            : bare(field, other).withType(type).withNullable(field.nullable() || other.nullable()));
        }
        Set<String> added = Set.copyOf(match.unmatchedColumns());
        b.fields().stream()
                .filter(field -> added.contains(field.column()))
                .forEach(field -> fields.add(bare(field, field).withNullable(true)));
        return new RowType(fields);
    }

    private static Field bare(Field field, Field other) {
        List<Trait> traits = Stream.concat(field.traits().stream(), other.traits().stream())
                .filter(trait -> trait instanceof Trait.Sensitive || trait instanceof Trait.Case)
                .distinct()
                .toList();
        return new Field(field.name(), field.column(), field.type(), field.nullable(), field.owner(), traits);
    }

    /** Returns a decimal type, with at most 38 digits. */
    public static DecimalType decimal(int precision, int scale) {
        if (scale > DecimalType.MAX_PRECISION) {
            throw new ValidationException(
                    "the result would have " + scale + " decimal places, and 38 is the most; round an operand first");
        }
        return new DecimalType(Math.max(1, Math.min(precision, DecimalType.MAX_PRECISION)), scale);
    }

    /** Converts a term to a type, checking each value. */
    public static Term cast(Term term, Type type) {
        Term adapted = Literals.adapt(term, type);
        if (adapted.type().equals(type)) {
            return adapted;
        }
        Type from = adapted.type();
        String place = adapted.toString();
        Lazy<Conversion> conversion =
                new Lazy<>(() -> Conversions.between(from, Field.optional("the result", type), Leniency.CAST, place));
        return new Term.Apply(
                "",
                type,
                adapted.nullable(),
                List.of(adapted),
                !conversion.get().isSafe(),
                in -> Distinctly.apply(in.get(0), in.faults(), conversion.get()::apply));
    }

    /**
     * Makes a term the value of a declared field: of its type, with its default for null, and within its constraints.
     *
     * @throws ValidationException if the types do not go together, or the field is required and the term may be null
     */
    public static Output assign(Term term, Field field) {
        Term value = Literals.adapt(term, field.type());
        Type from = value.type();
        boolean nullable = value.nullable();
        String place = value.toString();
        Lazy<FieldBinder> binder = new Lazy<>(() -> FieldBinder.of(from, nullable, field, Leniency.ASSIGN, place));
        Field result =
                value.isSensitive() && !field.has(Trait.Sensitive.class) ? field.with(new Trait.Sensitive()) : field;
        if (from.equals(field.type()) && binder.get().isSafe() && (!nullable || field.nullable())) {
            return new Output(result, value);
        }
        return new Output(
                result,
                new Term.Apply(
                        "",
                        field.type(),
                        field.nullable(),
                        List.of(value),
                        !binder.get().isSafe(),
                        in -> binder.get().apply(in.get(0), null, in.faults().in(field))));
    }

    /** Returns a term that sorts as the given one should: an enum by its declaration, and an offset time by its instant. */
    public static Term sortable(Term term) {
        if (term.type().isNested()) {
            throw new ValidationException(term + " is " + term.type() + ", which has no order; use a field inside it");
        }
        if (term.type() instanceof EnumType choices) {
            Lazy<KeyTable> ordinals = new Lazy<>(() -> {
                KeyTable table = new KeyTable();
                table.add(
                        List.of(Values.toVector(Scalar.TEXT, choices.symbols())),
                        choices.symbols().size());
                return table;
            });
            return Term.total("", Scalar.INT32, List.of(term), in -> {
                int[] found = ordinals.get().find(List.of(in.get(0)), in.size());
                return new LongVector(
                        in.size(), Arrays.stream(found).asLongStream().toArray(), in.nulls());
            });
        }
        return term.type() == Scalar.OFFSET_DATE_TIME
                ? cast(cast(term, Scalar.TEXT), TimeType.INSTANT.withDigits(9))
                : term;
    }

    /**
     * Checks the type of an argument.
     *
     * @throws ValidationException saying that {@code user} needs {@code wanted}
     */
    public static Term require(Term term, Predicate<Type> test, Object user, String wanted) {
        if (!test.test(term.type())) {
            throw new ValidationException(term + " is " + term.type() + ", but " + user + " needs " + wanted);
        }
        return term;
    }

    /** Checks that a term is true, false or null. */
    public static Term condition(Term term) {
        return require(Literals.adapt(term, Scalar.BOOLEAN), type -> type == Scalar.BOOLEAN, "this", "a boolean");
    }

    /** Returns the value of an argument that must be a literal of a class. */
    public static <V> V literal(Node argument, Class<V> javaClass) {
        if (argument instanceof Node.Literal literal && javaClass.isInstance(literal.value())) {
            return javaClass.cast(literal.value());
        }
        throw new ValidationException(argument + " must be a plain " + javaClass.getSimpleName());
    }
}
