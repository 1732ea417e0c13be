package dev.schemas.processor.internal.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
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
import java.util.List;

/** Spells the run-time declaration of a component. */
final class MappingCode {
    private MappingCode() {}

    static CodeBlock component(Model model, int index) {
        Property property = model.properties().get(index);
        Field field = property.field();
        CodeBlock.Builder code = CodeBlock.builder()
                .add(
                        "new $T($S, $L, $L",
                        Component.class,
                        field.name(),
                        SourceText.literal(field.column()),
                        mapping(property.shape()));
        CodeBlock method = CodeBlock.of("");
        for (Trait trait : field.traits()) {
            CodeBlock arguments = arguments(trait);
            if (trait instanceof Trait.ComputedDefault computed) {
                arguments = CodeBlock.of(
                        "$S, () -> $L.computedDefault($L)", computed.method(), Model.constant(model.name()), index);
                method = CodeBlock.of(".defaultFrom($T::$L)", model.name(), Names.simple(computed.method()));
            }
            code.add(",$Wnew $T($L)", trait.getClass(), arguments);
        }
        return code.add(")$L", method).build();
    }

    private static CodeBlock mapping(Shape shape) {
        if (shape instanceof Shape.Plain plain) {
            return CodeBlock.of("$T.$L", Mappings.class, plain(plain));
        }
        if (shape instanceof Shape.Choice choice) {
            CodeBlock.Builder code = CodeBlock.builder()
                    .add(
                            "$T.enumeration($S, $T.values()",
                            Mappings.class,
                            choice.type().name(),
                            choice.name());
            for (int i = 0; i < choice.constants().size(); i++) {
                if (!choice.constants().get(i).equals(choice.type().symbols().get(i))) {
                    code.add(
                            ",$W$S, $L",
                            choice.constants().get(i),
                            SourceText.literal(choice.type().symbols().get(i)));
                }
            }
            return code.add(")").build();
        }
        if (shape instanceof Shape.Nested nested) {
            return CodeBlock.of(
                    "$T.nested($T.$L)",
                    Mappings.class,
                    Model.schemaClass(nested.name()),
                    Model.constant(nested.name()));
        }
        if (shape instanceof Shape.EmptyCase empty) {
            return CodeBlock.of("$T.emptyCase(new $T())", Mappings.class, empty.name());
        }
        if (shape instanceof Shape.Maybe maybe) {
            return CodeBlock.of("$L.$L()", mapping(maybe.present()), maybe.wrapped() == null ? "nullable" : "optional");
        }
        if (shape instanceof Shape.Sequence sequence) {
            return CodeBlock.of("$L.$L", mapping(sequence.element()), sequence(sequence));
        }
        if (shape instanceof Shape.Keyed map) {
            return CodeBlock.of("$L.mapTo($L)", mapping(map.key()), mapping(map.value()));
        }
        Shape.Converted converted = (Shape.Converted) shape;
        return CodeBlock.of(
                "$1L.<$2T, $3T>converted(new $4T()::toStored, new $4T()::fromStored)",
                mapping(converted.stored()),
                converted.valueClass(),
                converted.storedClass(),
                converted.converter());
    }

    private static CodeBlock plain(Shape.Plain plain) {
        if (plain.type() instanceof TimeType time) {
            String kind = switch (time.kind()) {
                case TIME -> "time";
                case DATE_TIME -> "dateTime";
                case INSTANT -> "instant";
            };
            return CodeBlock.of("$L($L, $L)", kind, time.digits(), plain.truncate());
        }
        if (plain.type() instanceof DecimalType decimal) {
            if (plain.basic() == Basic.BIG_INTEGER) {
                return CodeBlock.of("bigInteger($L)", decimal.precision());
            }
            return plain.rounding() == RoundingMode.UNNECESSARY
                    ? CodeBlock.of("decimal($L, $L)", decimal.precision(), decimal.scale())
                    : CodeBlock.of(
                            "decimal($L, $L, $T.$L)",
                            decimal.precision(),
                            decimal.scale(),
                            RoundingMode.class,
                            plain.rounding());
        }
        return CodeBlock.of(
                switch (plain.basic()) {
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
                });
    }

    private static CodeBlock sequence(Shape.Sequence sequence) {
        return switch (sequence.form()) {
            case LIST -> CodeBlock.of("list()");
            case SET -> CodeBlock.of("set()");
            case ARRAY ->
                sequence.elementClass().isPrimitive()
                        ? CodeBlock.of("primitiveArray()")
                        : CodeBlock.of("array(new $T[] {})", erased(sequence.elementClass()));
        };
    }

    private static TypeName erased(TypeName type) {
        if (type instanceof ArrayTypeName array) {
            return ArrayTypeName.of(erased(array.componentType()));
        }
        return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
    }

    private static CodeBlock arguments(Trait trait) {
        if (trait instanceof Trait.Default given) {
            return CodeBlock.of("$L", SourceText.literal(given.literal()));
        }
        if (trait instanceof Trait.Format format) {
            return CodeBlock.of("$L", SourceText.literal(format.pattern()));
        }
        if (trait instanceof Trait.Comment comment) {
            return CodeBlock.of("$L", SourceText.literal(comment.text()));
        }
        if (trait instanceof Trait.Matches matches) {
            return CodeBlock.of("$L", SourceText.literal(matches.regex()));
        }
        if (trait instanceof Trait.Rounding rounding) {
            return CodeBlock.of("$T.$L", RoundingMode.class, rounding.mode());
        }
        if (trait instanceof Trait.Min min) {
            return CodeBlock.of("new $T($S)", BigDecimal.class, min.value().toPlainString());
        }
        if (trait instanceof Trait.Max max) {
            return CodeBlock.of("new $T($S)", BigDecimal.class, max.value().toPlainString());
        }
        if (trait instanceof Trait.Length length) {
            return CodeBlock.of("$L, $L", length.min(), length.max());
        }
        if (trait instanceof Trait.RenamedFrom renamed) {
            CodeBlock columns = renamed.columns().stream()
                    .map(column -> CodeBlock.of("$L", SourceText.literal(column)))
                    .collect(CodeBlock.joining(", "));
            return CodeBlock.of("$T.of($L)", List.class, columns);
        }
        return CodeBlock.of("");
    }
}
