package dev.schemas.processor.internal.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.schemas.annotation.Generated;
import dev.schemas.code.SourceText;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.PathClass;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.record.RecordSchema;
import java.io.ObjectStreamField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Spells the one source file of a record. */
public final class SchemaClass {
    /** A string constant may take 65,535 bytes, and a char up to three. */
    private static final int LONGEST_CONSTANT = 20_000;

    private static final String WARNINGS =
            "{\"all\", \"deprecation\", \"exports\", \"overloads\", \"rawtypes\", \"removal\", \"serial\", \"unchecked\"}";

    private SchemaClass() {}

    public static String source(Model model, String document) {
        ClassName name = Model.schemaClass(model.name());
        String constant = Model.constant(model.name());
        Map<TypeName, PathClass> paths = PathClass.of(model);
        Source out = new Source(name, ownNames(model, constant, paths));
        // The user's classes take their simple names first, since one in the unnamed package has no other.
        String record = out.name(model.name());
        for (Property property : model.properties()) {
            out.name(property.javaType());
        }
        out.line("public static final " + out.name(name) + " " + constant + " = new " + out.name(name) + "();");
        out.member("")
                .line("private static final " + out.name(ObjectStreamField.class) + "[] serialPersistentFields = {};");
        FieldCode.addFields(out, model);
        out.member("")
                .open("private " + name.simpleName() + "()")
                .line("super(" + SourceText.literal(model.tableName()) + ", new " + CodecClass.NAME + "());")
                .close();
        addReadResolve(out, constant, document);
        if (!model.isUnion()) {
            BuilderClass.add(out, model);
        }
        paths.forEach((parent, path) -> FieldCode.addPathClass(out, parent, path));
        CodecClass.add(out, model);
        return out.file(
                "The schema of {@link " + record + "}."
                        + (model.comment().isEmpty() ? "" : " " + SourceText.javadoc(model.comment())),
                "@" + out.name(Generated.class) + "\n@" + out.name(SuppressWarnings.class) + "(" + WARNINGS + ")\n"
                        + (model.isPublic() ? "public " : "") + "final class " + name.simpleName() + " extends "
                        + out.name(RecordSchema.class) + "<" + record + ">");
    }

    /** A field called List would otherwise hide the class in List.of(...). */
    private static Set<String> ownNames(Model model, String constant, Map<TypeName, PathClass> paths) {
        Set<String> names = new HashSet<>(List.of(constant, CodecClass.NAME, BuilderClass.NAME));
        for (Property property : model.properties()) {
            names.add(property.name());
        }
        for (PathClass path : paths.values()) {
            names.add(path.name().simpleName());
            path.nested().fields().forEach(field -> names.add(field.name()));
        }
        return names;
    }

    /** The document sits on this method, which is not private so that build tools count it as part of the class's API. */
    private static void addReadResolve(Source out, String constant, String document) {
        String line = document.lines().map(String::strip).collect(Collectors.joining());
        List<String> parts = new ArrayList<>();
        for (int from = 0; from < line.length(); from += LONGEST_CONSTANT) {
            parts.add(SourceText.literal(line.substring(from, Math.min(from + LONGEST_CONSTANT, line.length()))));
        }
        out.member("")
                .line("@" + out.name(Generated.class) + "(document = {" + out.list(parts) + "})")
                .open("protected " + out.name(Object.class) + " readResolve()")
                .line("return " + constant + ";")
                .close();
    }
}
