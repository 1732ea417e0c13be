package dev.schemas.processor.internal.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * A generated expression class whose fields are the paths into a nested record. It belongs to the schema of the record
 * that holds the other, so that the many records that no other holds cost a build nothing for it.
 */
public record PathClass(ClassName name, Shape.Nested nested) {
    /** Returns the classes that a record's components need, by the class that each extends. */
    public static Map<TypeName, PathClass> of(Model model) {
        Map<TypeName, PathClass> classes = new LinkedHashMap<>();
        Set<String> files = new HashSet<>();
        for (Property property : model.properties()) {
            Shape shape = property.shape().present();
            Shape inside = shape instanceof Shape.Sequence list ? list.element().present() : shape;
            if (inside instanceof Shape.Nested nested) {
                classes.computeIfAbsent(TypedField.classOf(shape), parent -> {
                    String name = nested.name().simpleName() + (shape instanceof Shape.Nested ? "Paths" : "ListPaths");
                    // Class files must differ on file systems that ignore case, too.
                    while (!files.add(name.toLowerCase(Locale.ROOT))) {
                        name += "_";
                    }
                    return new PathClass(Model.schemaClass(model.name()).nestedClass(name), nested);
                });
            }
        }
        return classes;
    }
}
