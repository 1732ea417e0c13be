package dev.schemas.processor.internal.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.schemas.annotation.Generated;
import dev.schemas.annotation.Schema;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.ValidationException;
import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.processor.internal.model.TypedField;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** All the schemas that a compilation meets. Each is read once, a nested one before the one that holds it. */
public final class Declarations {
    private final ProcessingEnvironment environment;
    private final Set<String> inSource = new HashSet<>();
    private final Map<String, Optional<Declaration>> read = new HashMap<>();
    private final Map<String, Shape.Nested> compiledEarlier = new HashMap<>();
    private final Deque<TypeElement> reading = new ArrayDeque<>();

    public Declarations(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    public static boolean isMarked(@Nullable Element type) {
        return type != null && Marks.on(type).has(Schema.class);
    }

    /** Notes that a type is being compiled now, so that a class generated for it earlier is out of date. */
    public void expect(TypeElement type) {
        inSource.add(type.getQualifiedName().toString());
    }

    /**
     * Reads a type of this compilation and reports its mistakes, or returns what was read before.
     *
     * @throws Unresolved if it has to wait for another round; nothing is reported then
     */
    public Optional<Declaration> read(TypeElement type) {
        String name = type.getQualifiedName().toString();
        Optional<Declaration> declaration = read.get(name);
        if (declaration == null) {
            Findings findings = new Findings();
            reading.addLast(type);
            try {
                declaration = new ModelReader(new Context(environment, this, type, findings)).read();
            } finally {
                reading.removeLast();
            }
            findings.printTo(environment.getMessager());
            read.put(name, declaration);
        }
        return declaration;
    }

    /** Returns the shape of a type inside the one that is being read. */
    Shape.Nested nested(TypeElement nested, Context context, Element site) {
        Shape.Nested whole = shapeOf(nested, context, site);
        return new Shape.Nested(
                whole.name(),
                whole.type(),
                whole.fields().stream()
                        .filter(field -> Access.names(context.elements(), context.type(), field.type()))
                        // Compilers list the fields of a class file in different orders.
                        .sorted(Comparator.comparing(TypedField::name))
                        .toList());
    }

    private Shape.Nested shapeOf(TypeElement nested, Context context, Element site) {
        if (reading.contains(nested)) {
            String cycle = Stream.concat(reading.stream().dropWhile(type -> !type.equals(nested)), Stream.of(nested))
                    .map(TypeElement::getSimpleName)
                    .collect(Collectors.joining(" > "));
            throw context.abandon(Mistake.RECURSIVE, site, nested.getSimpleName(), cycle);
        }
        if (nested.getKind() == ElementKind.RECORD
                && nested.getRecordComponents().isEmpty()) {
            throw context.abandon(Mistake.NO_COMPONENTS, site, nested.getSimpleName());
        }
        if (reading.size() > SchemaDocument.MAX_DEPTH) {
            throw context.abandon(
                    Mistake.TOO_LARGE,
                    reading.getFirst(),
                    reading.getFirst().getSimpleName(),
                    SchemaDocument.MAX_DEPTH + " levels");
        }
        String name = nested.getQualifiedName().toString();
        if (inSource.contains(name)) {
            Model model = read(nested).orElseThrow(Abandoned::new).model();
            return new Shape.Nested(model.name(), model.table().rowType(), TypedField.of(model));
        }
        return compiledEarlier.computeIfAbsent(
                name,
                absent -> generatedFor(nested)
                        .orElseThrow(
                                () -> context.abandon(Mistake.NESTED_NOT_PROCESSED, site, nested.getSimpleName())));
    }

    /** Deriving the schema again could give another one: javac 17 hides type annotations in class files. */
    private Optional<Shape.Nested> generatedFor(TypeElement nested) {
        Elements elements = environment.getElementUtils();
        TypeElement generated =
                elements.getTypeElement(Model.schemaClass(ClassName.get(nested)).canonicalName());
        try {
            return Stream.ofNullable(generated)
                    .flatMap(type -> type.getEnclosedElements().stream())
                    .flatMap(member -> Marks.on(member).get(Generated.class).stream())
                    .map(mark -> SchemaDocument.read(String.join("", mark.texts("document")))
                            .rowType())
                    .filter(row -> nested.getQualifiedName()
                            .toString()
                            .equals(row.field(0).owner()))
                    .findFirst()
                    .map(row -> new Shape.Nested(ClassName.get(nested), row, typedFields(generated)));
        } catch (ValidationException otherVersion) {
            return Optional.empty();
        }
    }

    private static List<TypedField> typedFields(TypeElement generated) {
        return ElementFilter.fieldsIn(generated.getEnclosedElements()).stream()
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .map(field -> new TypedField(field.getSimpleName().toString(), TypeName.get(field.asType())))
                .toList();
    }
}
