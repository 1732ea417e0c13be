package dev.schemas.processor.internal.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.schemas.annotation.Code;
import dev.schemas.annotation.Convert;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Precision;
import dev.schemas.error.Messages;
import dev.schemas.processor.internal.model.Basic;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.lang.annotation.Annotation;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Works out how the type of one component is stored. */
final class ShapeReader {
    private static final Map<String, String> REPLACEMENTS = Map.of(
            "java.util.Date", "use Instant",
            "java.util.Calendar", "use Instant",
            "java.sql.Timestamp", "use Instant or LocalDateTime",
            "java.sql.Date", "use LocalDate",
            "java.time.ZonedDateTime", "use Instant or OffsetDateTime",
            "java.net.URL", "use URI",
            "java.util.Collection", "use List or Set",
            "java.util.ArrayList", "use List",
            "java.util.HashSet", "use Set",
            "java.util.HashMap", "use Map");

    private final Context context;
    private final Member member;
    private final List<Shape.Plain> leaves = new ArrayList<>();
    private final Set<TypeElement> converting = new HashSet<>();
    private final Converters.@Nullable Found declared;
    private boolean declaredIsUsed;

    ShapeReader(Context context, Member member) {
        this.context = context;
        this.member = member;
        this.declared = member.marks()
                .get(Convert.class)
                .map(mark -> Converters.read(context, member.site(), mark))
                .orElse(null);
    }

    Shape read() {
        boolean nullable = member.marks().nullable().isPresent();
        if (nullable && member.type().getKind().isPrimitive()) {
            throw context.abandon(Mistake.MISPLACED, member.site(), "Nullable", Context.show(member.type()));
        }
        Shape shape = shapeOf(member.type(), nullable);
        if (declared != null && !declaredIsUsed) {
            throw wrongConverter(declared, member.type());
        }
        requireUse(Decimal.class, DecimalType.class);
        requireUse(Precision.class, TimeType.class);
        return shape;
    }

    /** Returns the values at the ends of the shape that was read. */
    List<Shape.Plain> leaves() {
        return leaves;
    }

    private Shape shapeOf(TypeMirror type, boolean markedNullable) {
        // "@Nullable byte[]" annotates the bytes, by the rules of the language, but can only mean the array.
        boolean nullable = markedNullable
                || isMarkedNullable(type)
                || (type instanceof ArrayType array
                        && array.getComponentType().getKind().isPrimitive()
                        && isMarkedNullable(array.getComponentType()));
        Shape shape = presentShapeOf(type);
        return nullable && !shape.nullable() && !type.getKind().isPrimitive() ? new Shape.Maybe(shape, null) : shape;
    }

    private Shape presentShapeOf(TypeMirror type) {
        if (type.getKind() == TypeKind.ERROR) {
            throw new Unresolved(member.site());
        }
        if (declared != null && converting.isEmpty() && context.types().isSameType(type, declared.value())) {
            declaredIsUsed = true;
            return converted(declared);
        }
        if (type.getKind().isPrimitive()) {
            return declaredShape((DeclaredType)
                    context.types().boxedClass((PrimitiveType) type).asType());
        }
        if (type.getKind() == TypeKind.ARRAY) {
            TypeMirror element = ((ArrayType) type).getComponentType();
            return switch (element.getKind()) {
                case BYTE -> plain(Basic.BINARY);
                case CHAR -> throw unsupported(type, "use String");
                default -> new Shape.Sequence(Shape.Form.ARRAY, TypeName.get(element), shapeOf(element, false));
            };
        }
        if (type.getKind() != TypeKind.DECLARED) {
            throw unsupported(type, "name one exact type");
        }
        return declaredShape((DeclaredType) type);
    }

    private Shape declaredShape(DeclaredType type) {
        TypeElement element = (TypeElement) type.asElement();
        String name = element.getQualifiedName().toString();
        Optional<Basic> basic = Basic.named(name);
        if (basic.isPresent()) {
            return plain(basic.get());
        }
        return switch (name) {
            case "java.util.Optional" -> optional(type);
            case "java.util.List" -> sequence(Shape.Form.LIST, type);
            case "java.util.Set" -> sequence(Shape.Form.SET, type);
            case "java.util.Map" -> map(type);
            default -> userShape(type, element);
        };
    }

    private Shape userShape(DeclaredType type, TypeElement element) {
        context.requireNameable(element, member.site());
        Optional<Marks.Mark> convert = Marks.on(element).get(Convert.class);
        if (convert.isPresent()) {
            Converters.Found converter = Converters.read(context, member.site(), convert.get());
            if (!context.types().isSameType(type, converter.value())) {
                throw wrongConverter(converter, type);
            }
            return converted(converter);
        }
        if (element.getKind() == ElementKind.ENUM) {
            return choice(element);
        }
        if (Declarations.isMarked(element)) {
            return context.declarations().nested(element, context, member.site());
        }
        if (element.getKind() == ElementKind.RECORD
                || (element.getKind() == ElementKind.INTERFACE
                        && element.getModifiers().contains(Modifier.SEALED))) {
            throw context.abandon(Mistake.NESTED_WITHOUT_SCHEMA, member.site(), element.getSimpleName());
        }
        if (declared != null && !declaredIsUsed) {
            throw wrongConverter(declared, type);
        }
        throw unsupported(
                type,
                REPLACEMENTS.getOrDefault(
                        element.getQualifiedName().toString(),
                        "mark it @Schema, or give it a converter with @Convert"));
    }

    private Shape optional(DeclaredType type) {
        TypeMirror inside = argument(type, 0);
        Shape present = presentShapeOf(inside);
        if (present.nullable()) {
            throw unsupported(type, "a value can be missing in only one way");
        }
        return new Shape.Maybe(present, TypeName.get(inside));
    }

    private Shape sequence(Shape.Form form, DeclaredType type) {
        TypeMirror element = argument(type, 0);
        return new Shape.Sequence(form, TypeName.get(element), shapeOf(element, false));
    }

    private Shape map(DeclaredType type) {
        Shape key = shapeOf(argument(type, 0), false);
        if (key.nullable() || key.type().isNested() || key.type() == Scalar.BINARY || key.type() == Scalar.JSON) {
            throw unsupported(type, "a key must be one value that is never missing, such as text, a number or an enum");
        }
        return new Shape.Keyed(
                TypeName.get(argument(type, 0)),
                key,
                TypeName.get(argument(type, 1)),
                shapeOf(argument(type, 1), false));
    }

    private Shape converted(Converters.Found converter) {
        if (!converting.add(converter.type())) {
            throw context.abandon(
                    Mistake.BAD_CONVERTER, member.site(), converter.name(), "stores a type that leads back to itself");
        }
        Shape stored = presentShapeOf(converter.stored());
        converting.remove(converter.type());
        if (stored.nullable()) {
            throw context.abandon(
                    Mistake.BAD_CONVERTER,
                    member.site(),
                    converter.name(),
                    "stores an optional type; make the component optional instead");
        }
        return new Shape.Converted(
                ClassName.get(converter.type()),
                TypeName.get(converter.value()),
                TypeName.get(converter.stored()),
                stored);
    }

    private Shape choice(TypeElement element) {
        Map<String, String> constants = new LinkedHashMap<>();
        for (Element constant : inDeclaredOrder(element)) {
            if (constant.getKind() == ElementKind.ENUM_CONSTANT) {
                String name = constant.getSimpleName().toString();
                String symbol = Marks.on(constant)
                        .get(Code.class)
                        .map(code -> code.required("value", String.class))
                        .orElse(name);
                if (symbol.isEmpty() || !symbol.equals(symbol.strip())) {
                    String why = "the code of " + name + " is empty or has spaces around it, which text formats lose";
                    throw context.abandon(Mistake.BAD_ARGUMENT, member.site(), "Code", why);
                }
                String other = constants.put(symbol, name);
                if (other != null) {
                    throw context.abandon(
                            Mistake.CODE_CLASH,
                            member.site(),
                            other,
                            name,
                            element.getSimpleName(),
                            Messages.quote(symbol));
                }
            }
        }
        if (constants.isEmpty()) {
            throw unsupported(element.asType(), "it has no constants");
        }
        return new Shape.Choice(
                ClassName.get(element),
                List.copyOf(constants.values()),
                new EnumType(element.getSimpleName().toString(), List.copyOf(constants.keySet())));
    }

    /** ecj sorts the constants of a compiled enum by name. For those of the JDK, the true order is at hand. */
    private static List<? extends Element> inDeclaredOrder(TypeElement element) {
        List<String> known = Stream.of(Month.class, DayOfWeek.class)
                .filter(type -> element.getQualifiedName().contentEquals(type.getName()))
                .flatMap(type -> Arrays.stream(type.getEnumConstants()).map(String::valueOf))
                .toList();
        return element.getEnclosedElements().stream()
                .sorted(Comparator.comparing(
                        constant -> known.indexOf(constant.getSimpleName().toString())))
                .toList();
    }

    private Shape plain(Basic basic) {
        Shape.Plain plain = Digits.apply(context, member, basic);
        leaves.add(plain);
        return plain;
    }

    private TypeMirror argument(DeclaredType type, int index) {
        if (type.getTypeArguments().isEmpty()) {
            throw unsupported(type, "give its type arguments");
        }
        return type.getTypeArguments().get(index);
    }

    private void requireUse(Class<? extends Annotation> mark, Class<? extends Type> kind) {
        if (member.marks().has(mark) && leaves.stream().noneMatch(leaf -> kind.isInstance(leaf.type()))) {
            context.findings().add(Mistake.MISPLACED, member.site(), mark.getSimpleName(), Context.show(member.type()));
        }
    }

    private boolean isMarkedNullable(TypeMirror type) {
        return new Marks(member.site(), List.of(type)).nullable().isPresent();
    }

    private Abandoned wrongConverter(Converters.Found converter, TypeMirror wanted) {
        String what = "converts " + Context.show(converter.value()) + ", not " + Context.show(wanted);
        return context.abandon(Mistake.BAD_CONVERTER, member.site(), converter.name(), what);
    }

    private Abandoned unsupported(TypeMirror type, String remedy) {
        return context.abandon(Mistake.UNSUPPORTED_TYPE, member.site(), Context.show(type), remedy);
    }
}
