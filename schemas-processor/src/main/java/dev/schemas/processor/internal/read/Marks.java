package dev.schemas.processor.internal.read;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/** The annotations on all the elements that make up one declaration, since no single one shows them all. */
final class Marks {
    private final Element site;
    private final List<AnnotationMirror> mirrors = new ArrayList<>();

    Marks(Element site, List<? extends AnnotatedConstruct> views) {
        this.site = site;
        views.forEach(view -> mirrors.addAll(view.getAnnotationMirrors()));
    }

    static Marks on(Element element) {
        return new Marks(element, List.of(element));
    }

    boolean has(Class<? extends Annotation> kind) {
        return get(kind).isPresent();
    }

    Optional<Mark> get(Class<? extends Annotation> kind) {
        return mirrors.stream()
                .filter(mirror -> typeOf(mirror).getQualifiedName().contentEquals(kind.getName()))
                .findFirst()
                .map(mirror -> new Mark(site, mirror));
    }

    /** Finds any library's {@code @Nullable}. */
    Optional<TypeElement> nullable() {
        return mirrors.stream()
                .map(Marks::typeOf)
                .filter(type -> type.getSimpleName().contentEquals("Nullable"))
                .findFirst();
    }

    private static TypeElement typeOf(AnnotationMirror mirror) {
        return (TypeElement) mirror.getAnnotationType().asElement();
    }

    /** One annotation. Its values are those that were written; a value that does not compile defers the declaration. */
    record Mark(Element site, AnnotationMirror mirror) {
        <V> Optional<V> value(String name, Class<V> kind) {
            return mirror.getElementValues().entrySet().stream()
                    .filter(entry -> entry.getKey().getSimpleName().contentEquals(name))
                    .findFirst()
                    .map(entry -> checked(entry.getValue(), kind));
        }

        <V> V required(String name, Class<V> kind) {
            return value(name, kind).orElseThrow(() -> new Unresolved(site));
        }

        <E extends Enum<E>> E constant(String name, E otherwise) {
            return value(name, VariableElement.class)
                    .map(constant -> Enum.valueOf(
                            otherwise.getDeclaringClass(),
                            constant.getSimpleName().toString()))
                    .orElse(otherwise);
        }

        List<String> texts(String name) {
            List<?> values = value(name, List.class).orElse(List.of());
            return values.stream()
                    .map(value -> checked((AnnotationValue) value, String.class))
                    .toList();
        }

        private <V> V checked(AnnotationValue written, Class<V> kind) {
            Object value = written.getValue();
            // Where a constant is missing, javac gives this text, and prints it without the quotes of a real string.
            if (!kind.isInstance(value) || written.toString().equals("<error>")) {
                throw new Unresolved(site);
            }
            return kind.cast(value);
        }
    }
}
