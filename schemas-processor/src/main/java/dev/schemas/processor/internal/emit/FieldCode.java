package dev.schemas.processor.internal.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.schemas.code.SourceText;
import dev.schemas.expr.Literals;
import dev.schemas.expr.Node;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.PathClass;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.processor.internal.model.TypedField;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import java.util.List;

/** Spells the typed fields of a schema class, and its classes for paths. */
final class FieldCode {
    private FieldCode() {}

    static void addFields(Source out, Model model) {
        List<TypedField> fields = TypedField.of(model);
        for (int i = 0; i < fields.size(); i++) {
            TypedField typed = fields.get(i);
            Property property = model.properties().get(i);
            Shape shape = property.shape().present();
            String value = "new " + out.name(typed.type()) + "(field(" + SourceText.literal(typed.name()) + ")"
                    + (TypedField.needsLiterals(shape) ? ", literals(" + i + ")" : "")
                    + (TypedField.isConverted(shape) ? ", " + out.name(TypedField.storedClassOf(shape)) + "::new" : "")
                    + ")";
            addField(out, typed, property.field(), value);
        }
    }

    static void addPathClass(Source out, TypeName parent, PathClass paths) {
        ClassName record = paths.nested().name();
        String name = paths.name().simpleName();
        String schema = out.name(Model.schemaClass(record)) + "." + Model.constant(record);
        out.member("The paths to the fields of {@link " + out.name(record) + "}.")
                .open("public static final class " + name + " extends " + out.name(parent));
        for (TypedField typed : paths.nested().fields()) {
            addField(
                    out,
                    typed,
                    requireNonNull(paths.nested().type().named(typed.name())),
                    "member(" + schema + "." + typed.name() + ")");
        }
        String parameters = "(" + out.name(Node.class) + " path, " + out.name(Literals.class) + " literals)";
        out.member("").open(name + parameters).line("super(path, literals);").close();
        out.member("")
                .line("@" + out.name(Override.class))
                .open("protected " + name + " at" + parameters)
                .line("return new " + name + "(path, literals);")
                .close()
                .close();
    }

    private static void addField(Source out, TypedField typed, Field declared, String value) {
        out.member(declared.trait(Trait.Comment.class)
                        .map(comment -> SourceText.javadoc(comment.text()))
                        .orElse(""))
                .line("public final " + out.name(typed.type()) + " " + typed.name() + " = " + value + ";");
    }
}
