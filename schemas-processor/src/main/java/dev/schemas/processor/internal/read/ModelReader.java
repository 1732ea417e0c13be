package dev.schemas.processor.internal.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.schemas.annotation.Column;
import dev.schemas.annotation.Naming;
import dev.schemas.annotation.Schema;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.Messages;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Reads one declaration. A mistake in a component abandons that component alone, so that all are reported. */
final class ModelReader {
    private static final int MAX_FIELDS = 50_000;

    /** Names that a typed field or a builder's method cannot have. */
    private static final Set<String> RESERVED = Set.of("serialPersistentFields", "wait");

    private final Context context;
    private final TypeElement type;
    private final Findings findings;
    private final Map<String, Element> sites = new HashMap<>();
    private final Map<String, String> columnUsers = new HashMap<>();

    ModelReader(Context context) {
        this.context = context;
        this.type = context.type();
        this.findings = context.findings();
    }

    /** Returns nothing if the declaration, or one that it contains, has a mistake. */
    Optional<Declaration> read() {
        if (!checkKind()) {
            return Optional.empty();
        }
        Marks.Mark schema = Marks.on(type).get(Schema.class).orElseThrow();
        Naming naming = schema.constant("naming", Naming.SNAKE_CASE);
        Members reader = new Members(context.environment(), type, findings);
        List<Member> members = reader.read();
        if (members.isEmpty() && !findings.hasErrors() && !isCaseOfUnion()) {
            findings.add(Mistake.NO_COMPONENTS, type, type.getSimpleName());
        }
        List<Property> properties = new ArrayList<>();
        for (Member member : members) {
            property(member, naming).ifPresent(properties::add);
        }
        if (findings.hasErrors() || properties.isEmpty() || properties.size() < members.size()) {
            return Optional.empty();
        }
        String table = schema.value("table", String.class).orElse("");
        Model model = new Model(
                ClassName.get(type),
                Access.isPublic(type),
                table.isEmpty() ? spell(type.getSimpleName().toString(), naming) : table,
                schema.texts("targets"),
                properties,
                reader.isHandWritten(),
                new Javadoc(context.elements().getDocComment(type)).description());
        if (weigh(model.table().rowType(), -1) > MAX_FIELDS) {
            String limits =
                    "50,000 fields or " + SchemaDocument.MAX_DEPTH + " levels, counting those of nested records";
            findings.add(Mistake.TOO_LARGE, type, type.getSimpleName(), limits);
            return Optional.empty();
        }
        return Optional.of(new Declaration(model, type, sites));
    }

    private boolean checkKind() {
        Set<Modifier> modifiers = type.getModifiers();
        if (type.getKind() != ElementKind.RECORD
                && !(type.getKind() == ElementKind.CLASS && !modifiers.contains(Modifier.ABSTRACT))
                && !(type.getKind() == ElementKind.INTERFACE && modifiers.contains(Modifier.SEALED))) {
            findings.add(Mistake.WRONG_KIND, type, type.getSimpleName());
        } else if (!type.getTypeParameters().isEmpty()) {
            findings.add(Mistake.GENERIC, type, type.getSimpleName());
        } else if (Access.isInner(type)) {
            findings.add(Mistake.NOT_ACCESSIBLE, type, type.getSimpleName(), "make it static");
        } else if (!Access.names(context.elements(), type, type)) {
            findings.add(
                    Mistake.NOT_ACCESSIBLE,
                    type,
                    type.getSimpleName(),
                    "it and the classes around it must not be private");
        }
        return !findings.hasErrors();
    }

    private boolean isCaseOfUnion() {
        return type.getInterfaces().stream()
                .anyMatch(parent -> Declarations.isMarked(context.types().asElement(parent)));
    }

    private Optional<Property> property(Member member, Naming naming) {
        ClassName name = ClassName.get(type);
        if (sites.put(member.name(), member.site()) != null
                || member.name().equals(Model.constant(name))
                || RESERVED.contains(member.name())) {
            findings.add(
                    Mistake.NAME_CLASH,
                    member.site(),
                    member.name(),
                    "that of another member of " + Model.schemaClass(name).simpleName());
        }
        try {
            return Optional.of(
                    type.getKind() == ElementKind.INTERFACE ? unionCase(member, naming) : component(member, naming));
        } catch (Abandoned reported) {
            return Optional.empty();
        }
    }

    private Property component(Member member, Naming naming) {
        String column = member.marks()
                .get(Column.class)
                .map(mark -> mark.required("value", String.class))
                .orElseGet(() -> spell(member.name(), naming));
        if (column.isBlank()) {
            findings.add(Mistake.BAD_ARGUMENT, member.site(), "Column", "the name is empty");
        }
        claim(column, member);
        ShapeReader shapes = new ShapeReader(context, member);
        Shape shape = shapes.read();
        Field field = new TraitReader(context, member, shape, field(member, column, shape)).read(shapes.leaves());
        field.trait(Trait.RenamedFrom.class)
                .ifPresent(earlier -> earlier.columns().forEach(name -> claim(name, member)));
        Property.NullMark nullMark =
                member.marks().nullable().map(ModelReader::nullMark).orElse(null);
        return new Property(field, shape, TypeName.get(member.type()), member.access(), nullMark);
    }

    private Property unionCase(Member member, Naming naming) {
        TypeElement subtype = (TypeElement) context.types().asElement(member.type());
        context.requireNameable(subtype, type);
        Shape present;
        if (subtype.getKind() == ElementKind.RECORD
                && subtype.getRecordComponents().isEmpty()) {
            present = new Shape.EmptyCase(ClassName.get(subtype));
        } else if (Declarations.isMarked(subtype)) {
            present = context.declarations().nested(subtype, context, type);
        } else {
            throw context.abandon(Mistake.NESTED_WITHOUT_SCHEMA, type, subtype.getSimpleName());
        }
        Shape shape = new Shape.Maybe(present, null);
        Field field = field(member, spell(subtype.getSimpleName().toString(), naming), shape);
        return new Property(field.with(new Trait.Case()), shape, ClassName.get(subtype), "", null);
    }

    private Field field(Member member, String column, Shape shape) {
        String owner = type.getQualifiedName().toString();
        return new Field(member.name(), column, shape.type(), shape.nullable(), owner, List.of());
    }

    private void claim(String column, Member member) {
        String other = columnUsers.put(column, member.name());
        if (other != null && !other.equals(member.name())) {
            findings.add(Mistake.COLUMN_CLASH, member.site(), other, member.name(), Messages.quote(column));
        }
    }

    private static Property.NullMark nullMark(TypeElement annotation) {
        Target target = annotation.getAnnotation(Target.class);
        boolean onType = target != null && Arrays.asList(target.value()).contains(ElementType.TYPE_USE);
        return new Property.NullMark(ClassName.get(annotation), onType);
    }

    private static String spell(String name, Naming naming) {
        return switch (naming) {
            case SNAKE_CASE -> Names.snakeCase(name);
            case UPPER_SNAKE_CASE -> Names.snakeCase(name).toUpperCase(Locale.ROOT);
            case KEBAB_CASE -> Names.snakeCase(name).replace('_', '-');
            case PASCAL_CASE -> Members.capitalized(name);
            case AS_DECLARED -> name;
        };
    }

    /** Counts the values in a type; one that lies too deep counts as too many. */
    private static long weigh(Type type, int depth) {
        if (depth > SchemaDocument.MAX_DEPTH) {
            return MAX_FIELDS + 1;
        }
        if (type instanceof RowType row) {
            return row.fields().stream()
                    .mapToLong(field -> weigh(field.type(), depth + 1))
                    .sum();
        }
        if (type instanceof MapType map) {
            return 1 + weigh(map.value(), depth + 1);
        }
        return type instanceof ListType list ? weigh(list.element(), depth + 1) : 1;
    }
}
