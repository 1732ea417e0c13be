package dev.schemas.processor.internal.read;

import dev.schemas.annotation.Default;
import dev.schemas.annotation.Format;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Length;
import dev.schemas.annotation.Max;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.NotEmpty;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Pattern;
import dev.schemas.annotation.RenamedFrom;
import dev.schemas.annotation.Sensitive;
import dev.schemas.annotation.Unique;
import dev.schemas.batch.Faults;
import dev.schemas.bind.Constraints;
import dev.schemas.error.Messages;
import dev.schemas.error.Misfit;
import dev.schemas.error.ValidationException;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.text.TextParser;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.PatternSyntaxException;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Turns the annotations of one component into traits, checking each with the code that will apply it. */
final class TraitReader {
    /** From here on, a double no longer tells neighbouring whole numbers apart. */
    private static final double EXACT_LIMIT = 0x1p53;

    private final Context context;
    private final Member member;
    private final Shape shape;
    private Field field;

    TraitReader(Context context, Member member, Shape shape, Field bare) {
        this.context = context;
        this.member = member;
        this.shape = shape;
        this.field = bare;
    }

    Field read(List<Shape.Plain> leaves) {
        add(Key.class, mark -> new Trait.Key());
        if (field.has(Trait.Key.class) && field.nullable()) {
            context.findings().add(Mistake.OPTIONAL_KEY, member.site());
        }
        add(Partition.class, mark -> new Trait.Partition());
        if (leaves.stream().anyMatch(Shape.Plain::truncate)) {
            field = field.with(new Trait.Truncate());
        }
        leaves.stream()
                .map(Shape.Plain::rounding)
                .filter(mode -> mode != RoundingMode.UNNECESSARY)
                .findFirst()
                .ifPresent(mode -> field = field.with(new Trait.Rounding(mode)));
        add(Format.class, this::format);
        add(Min.class, mark -> new Trait.Min(bound(mark)));
        add(Max.class, this::max);
        add(Length.class, TraitReader::length);
        add(Pattern.class, TraitReader::pattern);
        add(NotEmpty.class, mark -> new Trait.NotEmpty());
        add(Unique.class, mark -> new Trait.Unique());
        add(Sensitive.class, mark -> new Trait.Sensitive());
        add(RenamedFrom.class, this::renamedFrom);
        add(Default.class, this::defaultOf);
        return member.comment().isEmpty() ? field : field.with(new Trait.Comment(member.comment()));
    }

    private void add(Class<? extends Annotation> kind, Function<Marks.Mark, Trait> read) {
        try {
            Trait trait = member.marks().get(kind).map(read).orElse(null);
            if (trait instanceof Trait.Constraint && !applies(trait)) {
                context.findings()
                        .add(Mistake.MISPLACED, member.site(), kind.getSimpleName(), Context.show(member.type()));
            } else if (trait != null) {
                field = field.with(trait);
            }
        } catch (ValidationException e) {
            context.findings()
                    .add(Mistake.BAD_ARGUMENT, member.site(), kind.getSimpleName(), String.valueOf(e.getMessage()));
        }
    }

    private boolean applies(Trait constraint) {
        try {
            Constraints.check(field.with(constraint), ConstantVector.nulls(field.type(), 0), Faults.THROW);
            return true;
        } catch (ValidationException e) {
            return false;
        }
    }

    private Trait format(Marks.Mark mark) {
        Trait format = new Trait.Format(mark.required("value", String.class));
        Type type = field.type();
        while (type instanceof ListType list) {
            type = list.element();
        }
        if (type.isNested()) {
            throw context.abandon(Mistake.MISPLACED, member.site(), "Format", Context.show(member.type()));
        }
        try {
            TextParser.of(field.withType(type).with(format));
        } catch (ValidationException e) {
            // The diagnostic already names the component and the annotation.
            throw new ValidationException(
                    String.valueOf(e.getMessage()).replace(field.label() + ": @Format", "the pattern "));
        }
        return format;
    }

    private Trait max(Marks.Mark mark) {
        BigDecimal max = bound(mark);
        if (field.trait(Trait.Min.class)
                .filter(min -> min.value().compareTo(max) > 0)
                .isPresent()) {
            throw new ValidationException("it is below @Min, so no value would pass");
        }
        return new Trait.Max(max);
    }

    private static BigDecimal bound(Marks.Mark mark) {
        Optional<Number> value = mark.value("value", Number.class);
        Optional<String> exact = mark.value("exact", String.class);
        if (value.isPresent() == exact.isPresent()) {
            throw new ValidationException("give either a value or exact");
        }
        if (value.isPresent() && Math.abs(value.get().doubleValue()) >= EXACT_LIMIT) {
            throw new ValidationException("a double may have rounded this bound; write it as exact = \"...\"");
        }
        String text = exact.orElseGet(() -> Double.toString(value.orElseThrow().doubleValue()));
        try {
            BigDecimal bound = new BigDecimal(text).stripTrailingZeros();
            if (Math.abs((long) bound.scale()) > 400) {
                throw new ValidationException(text + " is outside the range of every type");
            }
            return bound.setScale(Math.max(bound.scale(), 0), RoundingMode.UNNECESSARY);
        } catch (NumberFormatException e) {
            throw new ValidationException(Messages.quote(text) + " is not a number");
        }
    }

    private static Trait length(Marks.Mark mark) {
        int min = mark.value("min", Integer.class).orElse(0);
        int max = mark.value("max", Integer.class).orElse(Integer.MAX_VALUE);
        if (min < 0 || max < Math.max(min, 1)) {
            throw new ValidationException("min must be from 0 to max, and max at least 1");
        }
        return new Trait.Length(min, max);
    }

    private static Trait pattern(Marks.Mark mark) {
        try {
            return new Trait.Matches(java.util.regex.Pattern.compile(mark.required("value", String.class))
                    .pattern());
        } catch (PatternSyntaxException e) {
            throw new ValidationException("this is not a regular expression: " + e.getDescription());
        }
    }

    private Trait renamedFrom(Marks.Mark mark) {
        List<String> columns = mark.texts("value");
        if (columns.isEmpty() || columns.stream().anyMatch(String::isBlank) || columns.contains(field.column())) {
            throw new ValidationException(
                    "list the names that the column had before " + Messages.quote(field.column()));
        }
        return new Trait.RenamedFrom(columns);
    }

    private Trait defaultOf(Marks.Mark mark) {
        Optional<String> value = mark.value("value", String.class);
        Optional<String> method = mark.value("method", String.class);
        if (value.isPresent() == method.isPresent()) {
            throw new ValidationException("give either a value or a method");
        }
        return value.isPresent() ? literal(value.get()) : computed(method.orElseThrow());
    }

    private Trait literal(String written) {
        String text = written;
        Shape present = shape instanceof Shape.Maybe maybe ? maybe.present() : shape;
        if (present instanceof Shape.Choice choice && !choice.type().symbols().contains(written)) {
            int ordinal = choice.constants().indexOf(written);
            text = ordinal < 0 ? written : choice.type().symbols().get(ordinal);
        }
        try {
            Constraints.check(field, TextParser.literal(field, text), Faults.THROW);
        } catch (Misfit misfit) {
            throw context.abandon(Mistake.BAD_DEFAULT, member.site(), Messages.quote(written) + " " + misfit.rule());
        }
        return new Trait.Default(text);
    }

    private Trait computed(String name) {
        List<ExecutableElement> methods = ElementFilter.methodsIn(context.type().getEnclosedElements()).stream()
                .filter(method -> method.getModifiers().contains(Modifier.STATIC))
                .toList();
        boolean found = methods.stream()
                .anyMatch(method -> method.getSimpleName().contentEquals(name)
                        && method.getParameters().isEmpty()
                        && !method.getModifiers().contains(Modifier.PRIVATE)
                        && !Access.throwsChecked(context.environment(), method)
                        && method.getReturnType().getKind() != TypeKind.VOID
                        && context.types().isAssignable(boxed(method.getReturnType()), boxed(member.type())));
        if (!found) {
            List<String> names = methods.stream()
                    .map(method -> method.getSimpleName().toString())
                    .toList();
            throw context.abandon(
                    Mistake.BAD_DEFAULT_METHOD,
                    member.site(),
                    Context.show(member.type()),
                    name,
                    context.type().getSimpleName(),
                    names.contains(name) ? "." : Messages.suggestion(name, names));
        }
        return new Trait.ComputedDefault(context.type().getQualifiedName() + "." + name, null);
    }

    private TypeMirror boxed(TypeMirror type) {
        return type.getKind().isPrimitive()
                ? context.types().boxedClass((PrimitiveType) type).asType()
                : type;
    }
}
