package dev.schemas.processor.internal.emit;

import static dev.schemas.code.SourceText.literal;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.schemas.code.SourceText;
import dev.schemas.processor.internal.model.Basic;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.record.Component;
import dev.schemas.record.Mappings;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;

/** Spells the run-time declarations of a record's components. */
record MappingCode(Source out, Model model) {
    String component(int index) {
        Property property = model.properties().get(index);
        Field field = property.field();
        List<String> arguments = new ArrayList<>(
                List.of(literal(field.name()) + ", " + literal(field.column()) + ", " + mapping(property.shape())));
        String method = "";
        for (Trait trait : field.traits()) {
            String values = arguments(trait);
            if (trait instanceof Trait.ComputedDefault computed) {
                values = literal(computed.method()) + ", () -> " + Model.constant(model.name()) + ".computedDefault("
                        + index + ")";
                method = ".defaultFrom(" + out.name(model.name()) + "::" + Names.simple(computed.method()) + ")";
            }
            arguments.add("new " + out.name(trait.getClass()) + "(" + values + ")");
        }
        return "new " + out.name(Component.class) + "(" + out.list(arguments) + ")" + method;
    }

    private String mapping(Shape shape) {
        String mappings = out.name(Mappings.class);
        if (shape instanceof Shape.Plain plain) {
            return mappings + "." + plain(plain);
        }
        if (shape instanceof Shape.Choice choice) {
            List<String> arguments =
                    new ArrayList<>(List.of(literal(choice.type().name()), out.name(choice.name()) + ".values()"));
            for (int i = 0; i < choice.constants().size(); i++) {
                if (!choice.constants().get(i).equals(choice.type().symbols().get(i))) {
                    arguments.add(literal(choice.constants().get(i)) + ", "
                            + literal(choice.type().symbols().get(i)));
                }
            }
            return mappings + ".enumeration(" + out.list(arguments) + ")";
        }
        if (shape instanceof Shape.Nested nested) {
            return mappings + ".nested(" + out.name(Model.schemaClass(nested.name())) + "."
                    + Model.constant(nested.name()) + ")";
        }
        if (shape instanceof Shape.EmptyCase empty) {
            return mappings + ".emptyCase(new " + out.name(empty.name()) + "())";
        }
        if (shape instanceof Shape.Maybe maybe) {
            return mapping(maybe.present()) + (maybe.wrapped() == null ? ".nullable()" : ".optional()");
        }
        if (shape instanceof Shape.Sequence sequence) {
            return mapping(sequence.element()) + "." + sequence(sequence);
        }
        if (shape instanceof Shape.Keyed map) {
            return mapping(map.key()) + ".mapTo(" + mapping(map.value()) + ")";
        }
        Shape.Converted converted = (Shape.Converted) shape;
        String converter = "new " + out.name(converted.converter()) + "()";
        return mapping(converted.stored()) + ".<" + out.name(converted.valueClass()) + ", "
                + out.name(converted.storedClass()) + ">converted(" + converter + "::toStored, " + converter
                + "::fromStored)";
    }

    private String plain(Shape.Plain plain) {
        if (plain.type() instanceof TimeType time) {
            String kind = switch (time.kind()) {
                case TIME -> "time";
                case DATE_TIME -> "dateTime";
                case INSTANT -> "instant";
            };
            return kind + "(" + time.digits() + ", " + plain.truncate() + ")";
        }
        if (plain.type() instanceof DecimalType decimal) {
            if (plain.basic() == Basic.BIG_INTEGER) {
                return "bigInteger(" + decimal.precision() + ")";
            }
            return "decimal(" + decimal.precision() + ", " + decimal.scale()
                    + (plain.rounding() == RoundingMode.UNNECESSARY ? "" : ", " + rounding(plain.rounding())) + ")";
        }
        return switch (plain.basic()) {
            case CHARACTER -> "character()";
            case BINARY -> "binary()";
            case OPTIONAL_INT -> "optionalInt()";
            case OPTIONAL_LONG -> "optionalLong()";
            case OPTIONAL_DOUBLE -> "optionalDouble()";
            case UUID_VALUE -> "uuid()";
            case URI_VALUE -> "uri()";
            case OFFSET_DATE_TIME -> "offsetDateTime()";
            case YEAR -> "year()";
            case YEAR_MONTH -> "yearMonth()";
            case JSON -> "json()";
            default -> plain.basic().name();
        };
    }

    private String sequence(Shape.Sequence sequence) {
        return switch (sequence.form()) {
            case LIST -> "list()";
            case SET -> "set()";
            case ARRAY ->
                sequence.elementClass().isPrimitive()
                        ? "primitiveArray()"
                        : "array(new " + out.name(erased(sequence.elementClass())) + "[] {})";
        };
    }

    private static TypeName erased(TypeName type) {
        if (type instanceof ArrayTypeName array) {
            return ArrayTypeName.of(erased(array.componentType()));
        }
        return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
    }

    private String arguments(Trait trait) {
        if (trait instanceof Trait.Default given) {
            return literal(given.literal());
        }
        if (trait instanceof Trait.Format format) {
            return literal(format.pattern());
        }
        if (trait instanceof Trait.Comment comment) {
            return literal(comment.text());
        }
        if (trait instanceof Trait.Matches matches) {
            return literal(matches.regex());
        }
        if (trait instanceof Trait.Rounding rounding) {
            return rounding(rounding.mode());
        }
        if (trait instanceof Trait.Min min) {
            return decimal(min.value());
        }
        if (trait instanceof Trait.Max max) {
            return decimal(max.value());
        }
        if (trait instanceof Trait.Length length) {
            return length.min() + ", " + length.max();
        }
        if (trait instanceof Trait.RenamedFrom renamed) {
            return out.name(List.class) + ".of("
                    + out.list(
                            renamed.columns().stream().map(SourceText::literal).toList()) + ")";
        }
        return "";
    }

    private String rounding(RoundingMode mode) {
        return out.name(RoundingMode.class) + "." + mode;
    }

    private String decimal(BigDecimal value) {
        return "new " + out.name(BigDecimal.class) + "(" + literal(value.toPlainString()) + ")";
    }
}
