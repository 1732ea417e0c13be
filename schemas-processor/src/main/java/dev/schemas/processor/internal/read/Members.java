package dev.schemas.processor.internal.read;

import dev.schemas.processor.internal.model.Findings;
import dev.schemas.processor.internal.model.Mistake;
import dev.schemas.type.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Finds the components of a record or class, or the cases of a union. */
final class Members {
    private final Elements elements;
    private final Types types;
    private final TypeElement type;
    private final Findings findings;

    Members(ProcessingEnvironment environment, TypeElement type, Findings findings) {
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
        this.type = type;
        this.findings = findings;
    }

    List<Member> read() {
        if (type.getKind() == ElementKind.RECORD) {
            return components();
        }
        return type.getKind() == ElementKind.INTERFACE ? cases() : parameters();
    }

    /** Tells whether the constructor is anything but the one that javac supplies for a record. */
    boolean isHandWritten() {
        // Other compilers do not say where a constructor came from.
        boolean javac = elements.getClass().getName().startsWith("com.sun.tools.javac.");
        return !javac
                || type.getKind() != ElementKind.RECORD
                || canonicalConstructor()
                        .map(constructor -> elements.getOrigin(constructor) != Elements.Origin.MANDATED)
                        .orElse(true);
    }

    private List<Member> components() {
        Javadoc javadoc = new Javadoc(elements.getDocComment(type));
        Map<String, VariableElement> fields = byName(ElementFilter.fieldsIn(type.getEnclosedElements()));
        Map<String, ExecutableElement> accessors = byName(ElementFilter.methodsIn(type.getEnclosedElements()).stream()
                .filter(method -> method.getParameters().isEmpty())
                .toList());
        List<Member> members = new ArrayList<>();
        for (RecordComponentElement component : type.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            // Before JDK 20, a message on a component has no position, but one on its field has.
            Element site = fields.containsKey(name) ? fields.get(name) : component;
            List<Element> views = Stream.of(site, component, accessors.get(name))
                    .filter(Objects::nonNull)
                    .toList();
            members.add(member(name, site, views, name + "()", javadoc));
        }
        return members;
    }

    private List<Member> cases() {
        List<Member> members = new ArrayList<>();
        for (TypeMirror subtype : type.getPermittedSubclasses()) {
            if (subtype.getKind() != TypeKind.DECLARED) {
                throw new Unresolved(type);
            }
            String[] words = Names.snakeCase(
                            types.asElement(subtype).getSimpleName().toString())
                    .split("_", -1);
            String name = words[0]
                    + Arrays.stream(words).skip(1).map(Members::capitalized).collect(Collectors.joining());
            members.add(new Member(
                    name + (SourceVersion.isKeyword(name) ? "_" : ""),
                    subtype,
                    type,
                    new Marks(type, List.of()),
                    "",
                    ""));
        }
        // Compilers differ in the order of subtypes that no permits clause lists.
        members.sort(Comparator.comparing(Member::name));
        return members;
    }

    private List<Member> parameters() {
        List<ExecutableElement> widest = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(constructor -> !constructor.getModifiers().contains(Modifier.PRIVATE))
                .sorted(Comparator.comparing(
                        constructor -> -constructor.getParameters().size()))
                .toList();
        if (widest.isEmpty()
                || widest.get(0).getParameters().isEmpty()
                || (widest.size() > 1
                        && widest.get(1).getParameters().size()
                                == widest.get(0).getParameters().size())) {
            findings.add(Mistake.NO_CONSTRUCTOR, type, type.getSimpleName());
            return List.of();
        }
        List<? extends Element> all = elements.getAllMembers(type).stream()
                .filter(member -> !member.getModifiers().contains(Modifier.STATIC))
                .toList();
        Javadoc javadoc = new Javadoc(elements.getDocComment(widest.get(0)));
        Map<String, VariableElement> fields = byName(ElementFilter.fieldsIn(all));
        List<Member> members = new ArrayList<>();
        for (VariableElement parameter : widest.get(0).getParameters()) {
            String name = parameter.getSimpleName().toString();
            Element reader = readerOf(parameter, all);
            if (reader == null) {
                String names = name + "() or get" + capitalized(name) + "()";
                findings.add(Mistake.NO_ACCESSOR, parameter, type.getSimpleName(), name, names, parameter.asType());
                continue;
            }
            List<Element> views = Stream.of(parameter, fields.get(name), reader)
                    .filter(Objects::nonNull)
                    .toList();
            String access = reader.getSimpleName() + (reader.getKind() == ElementKind.METHOD ? "()" : "");
            members.add(member(name, parameter, views, access, javadoc));
        }
        requireNoOtherState(all, byName(widest.get(0).getParameters()).keySet());
        return members;
    }

    private @Nullable Element readerOf(VariableElement parameter, List<? extends Element> all) {
        String name = parameter.getSimpleName().toString();
        Set<String> methodNames = new HashSet<>(List.of(name, "get" + capitalized(name), "is" + capitalized(name)));
        Stream<ExecutableElement> methods = ElementFilter.methodsIn(all).stream()
                .filter(method -> method.getParameters().isEmpty())
                .filter(method -> methodNames.contains(method.getSimpleName().toString()))
                .sorted(Comparator.comparing(method -> method.getSimpleName().toString()));
        Stream<VariableElement> fields = ElementFilter.fieldsIn(all).stream()
                .filter(field -> field.getSimpleName().contentEquals(name));
        if (parameter.asType().getKind() == TypeKind.ERROR) {
            throw new Unresolved(parameter);
        }
        return Stream.<Element>concat(methods, fields)
                .filter(reader -> Access.reaches(elements, type, reader))
                .filter(reader -> {
                    TypeMirror seen = types.asMemberOf((DeclaredType) type.asType(), reader);
                    TypeMirror value = seen instanceof ExecutableType method ? method.getReturnType() : seen;
                    return types.isSameType(value, parameter.asType());
                })
                .findFirst()
                .orElse(null);
    }

    /** A setter or an open field that the constructor does not cover holds data that would silently vanish. */
    private void requireNoOtherState(List<? extends Element> all, Set<String> covered) {
        Set<String> setters =
                covered.stream().map(name -> "set" + capitalized(name)).collect(Collectors.toSet());
        for (Element member : all) {
            String name = member.getSimpleName().toString();
            Set<Modifier> modifiers = member.getModifiers();
            boolean setter = member instanceof ExecutableElement method
                    && method.getParameters().size() == 1
                    && name.matches("set\\p{Lu}.*")
                    && !setters.contains(name);
            boolean field = member.getKind() == ElementKind.FIELD
                    && !modifiers.contains(Modifier.FINAL)
                    && !modifiers.contains(Modifier.TRANSIENT)
                    && !covered.contains(name);
            if ((setter || field) && !modifiers.contains(Modifier.PRIVATE)) {
                Element site = type.equals(member.getEnclosingElement()) ? member : type;
                findings.add(Mistake.STATE_OUTSIDE_CONSTRUCTOR, site, setter ? "what " + name + " sets" : name);
            }
        }
    }

    private Member member(String name, Element site, List<Element> views, String access, Javadoc javadoc) {
        List<AnnotatedConstruct> marked = new ArrayList<>(views);
        String comment = javadoc.parameter(name);
        for (Element view : views) {
            TypeMirror viewType = view instanceof ExecutableElement method ? method.getReturnType() : view.asType();
            marked.add(viewType);
            // A component has no doc comment of its own, and asking ecj for one fails.
            if (comment.isEmpty() && (view.getKind() == ElementKind.METHOD || type.getKind() != ElementKind.RECORD)) {
                comment = new Javadoc(elements.getDocComment(view)).description();
            }
        }
        return new Member(name, site.asType(), site, new Marks(site, marked), access, comment);
    }

    private Optional<ExecutableElement> canonicalConstructor() {
        List<? extends RecordComponentElement> components = type.getRecordComponents();
        return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(constructor -> constructor.getParameters().size() == components.size())
                .filter(constructor -> IntStream.range(0, components.size())
                        .allMatch(i -> types.isSameType(
                                types.erasure(constructor.getParameters().get(i).asType()),
                                types.erasure(components.get(i).asType()))))
                .findFirst();
    }

    private static <E extends Element> Map<String, E> byName(List<? extends E> members) {
        Map<String, E> named = new HashMap<>();
        members.forEach(member -> named.put(member.getSimpleName().toString(), member));
        return named;
    }

    static String capitalized(String name) {
        int first = name.isEmpty() ? 0 : name.offsetByCodePoints(0, 1);
        return name.substring(0, first).toUpperCase(Locale.ROOT) + name.substring(first);
    }
}
