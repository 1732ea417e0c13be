package dev.schemas.processor.internal.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.schemas.code.SourceText;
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
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Spells the typed fields of a schema class, and of its classes for paths. */
final class TypedFields {
    static final String PATHS = "Paths";
    static final String LIST_PATHS = "ListPaths";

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

    private TypedFields() {}

    /** Returns the fields; {@code schema} is how their class reaches the constant: empty, or its name and a dot. */
    static List<FieldSpec> of(Model model, String schema) {
        List<FieldSpec> fields = new ArrayList<>();
        for (Property property : model.properties()) {
            Shape shape = present(property.shape());
            TypeName type = classOf(shape);
            CodeBlock.Builder value = CodeBlock.builder().add("new $T(field($S)", type, property.name());
            if (needsLiterals(shape)) {
                value.add(", $Lliterals($L)", schema, fields.size());
            }
            if (isConverted(shape)) {
                value.add(", $T::new", storedClassOf(shape));
            }
            FieldSpec.Builder field = FieldSpec.builder(type, property.name(), Modifier.PUBLIC, Modifier.FINAL)
                    .initializer(value.add(")").build());
            property.field()
                    .trait(Trait.Comment.class)
                    .ifPresent(comment -> field.addJavadoc("$L\n", SourceText.javadoc(comment.text())));
            fields.add(field.build());
        }
        return fields;
    }

    private static TypeName classOf(Shape shape) {
        if (shape instanceof Shape.Choice choice) {
            return generic(EnumExpr.class, choice.name());
        }
        if (shape instanceof Shape.Nested nested) {
            return Model.schemaClass(nested.name()).nestedClass(PATHS);
        }
        if (shape instanceof Shape.EmptyCase empty) {
            return generic(StructExpr.class, empty.name());
        }
        if (shape instanceof Shape.Sequence sequence) {
            return present(sequence.element()) instanceof Shape.Nested nested
                    ? ParameterizedTypeName.get(
                            Model.schemaClass(nested.name()).nestedClass(LIST_PATHS), sequence.elementClass())
                    : generic(ListExpr.class, sequence.elementClass().box());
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

    private static TypeName storedClassOf(Shape shape) {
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

    private static boolean needsLiterals(Shape shape) {
        return !(shape instanceof Shape.Plain) || isConverted(shape);
    }

    private static boolean isConverted(Shape shape) {
        return shape instanceof Shape.Converted || shape.type() == Scalar.JSON;
    }

    private static Shape present(Shape shape) {
        return shape instanceof Shape.Maybe maybe ? maybe.present() : shape;
    }

    private static TypeName generic(Class<?> raw, TypeName... arguments) {
        return ParameterizedTypeName.get(ClassName.get(raw), arguments);
    }
}
