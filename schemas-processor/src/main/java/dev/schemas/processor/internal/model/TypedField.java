package dev.schemas.processor.internal.model;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.schemas.expr.BinaryExpr;
import dev.schemas.expr.BoolExpr;
import dev.schemas.expr.Col;
import dev.schemas.expr.ConvertedExpr;
import dev.schemas.expr.DateExpr;
import dev.schemas.expr.DateTimeExpr;
import dev.schemas.expr.DecimalExpr;
import dev.schemas.expr.DoubleExpr;
import dev.schemas.expr.DurationExpr;
import dev.schemas.expr.EnumExpr;
import dev.schemas.expr.InstantExpr;
import dev.schemas.expr.IntegerExpr;
import dev.schemas.expr.ListExpr;
import dev.schemas.expr.MapExpr;
import dev.schemas.expr.OffsetDateTimeExpr;
import dev.schemas.expr.StructExpr;
import dev.schemas.expr.TextExpr;
import dev.schemas.expr.TimeExpr;
import dev.schemas.expr.UriExpr;
import dev.schemas.expr.UuidExpr;
import dev.schemas.expr.YearMonthExpr;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.util.List;
import java.util.Map;

/**
 * The field of a schema class that stands for a component in expressions.
 *
 * @param type its expression class
 */
public record TypedField(String name, TypeName type) {
    private static final Map<Type, Class<?>> FAMILIES = Map.ofEntries(
            Map.entry(Scalar.BOOLEAN, BoolExpr.class),
            Map.entry(Scalar.TEXT, TextExpr.class),
            Map.entry(Scalar.CHAR, TextExpr.class),
            Map.entry(Scalar.BINARY, BinaryExpr.class),
            Map.entry(Scalar.UUID, UuidExpr.class),
            Map.entry(Scalar.URI, UriExpr.class),
            Map.entry(Scalar.DATE, DateExpr.class),
            Map.entry(Scalar.DURATION, DurationExpr.class),
            Map.entry(Scalar.OFFSET_DATE_TIME, OffsetDateTimeExpr.class),
            Map.entry(Scalar.YEAR_MONTH, YearMonthExpr.class));

    /** Returns the fields, in the order of the components. */
    public static List<TypedField> of(Model model) {
        Map<TypeName, PathClass> paths = PathClass.of(model);
        return model.properties().stream()
                .map(property -> {
                    TypeName plain = classOf(property.shape().present());
                    return new TypedField(
                            property.name(),
                            paths.containsKey(plain) ? paths.get(plain).name() : plain);
                })
                .toList();
    }

    /** Returns the expression class of a shape, without the paths into it. */
    static TypeName classOf(Shape shape) {
        if (shape instanceof Shape.Choice choice) {
            return generic(EnumExpr.class, choice.name());
        }
        if (shape instanceof Shape.Nested nested) {
            return generic(StructExpr.class, nested.name());
        }
        if (shape instanceof Shape.EmptyCase empty) {
            return generic(StructExpr.class, empty.name());
        }
        if (shape instanceof Shape.Sequence sequence) {
            return generic(ListExpr.class, sequence.elementClass().box());
        }
        if (shape instanceof Shape.Keyed map) {
            return generic(MapExpr.class, map.keyClass(), map.valueClass());
        }
        if (shape instanceof Shape.Converted converted) {
            return generic(ConvertedExpr.class, converted.valueClass(), storedClassOf(shape));
        }
        return isConverted(shape)
                ? generic(
                        ConvertedExpr.class,
                        ClassName.get("com.fasterxml.jackson.databind", "JsonNode"),
                        storedClassOf(shape))
                : ClassName.get(family(shape.type()));
    }

    public static TypeName storedClassOf(Shape shape) {
        return shape instanceof Shape.Converted converted && !needsLiterals(converted.stored())
                ? classOf(converted.stored())
                : ClassName.get(Col.class);
    }

    private static Class<?> family(Type type) {
        if (type instanceof TimeType time) {
            return switch (time.kind()) {
                case TIME -> TimeExpr.class;
                case DATE_TIME -> DateTimeExpr.class;
                case INSTANT -> InstantExpr.class;
            };
        }
        if (type.isNumeric()) {
            return type.isInteger() ? IntegerExpr.class : type.isFloating() ? DoubleExpr.class : DecimalExpr.class;
        }
        return requireNonNull(FAMILIES.get(type));
    }

    public static boolean needsLiterals(Shape shape) {
        return !(shape instanceof Shape.Plain) || isConverted(shape);
    }

    public static boolean isConverted(Shape shape) {
        return shape instanceof Shape.Converted || shape.type() == Scalar.JSON;
    }

    private static TypeName generic(Class<?> raw, TypeName... arguments) {
        return ParameterizedTypeName.get(ClassName.get(raw), arguments);
    }
}
