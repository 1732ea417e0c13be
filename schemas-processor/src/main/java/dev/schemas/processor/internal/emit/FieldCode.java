package dev.schemas.processor.internal.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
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
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Spells the typed fields of a schema class, and its classes for paths. */
final class FieldCode {
    private FieldCode() {}

    static List<FieldSpec> fields(Model model) {
        List<FieldSpec> fields = new ArrayList<>();
        for (TypedField typed : TypedField.of(model)) {
            Property property = model.properties().get(fields.size());
            Shape shape = property.shape().present();
            CodeBlock.Builder value = CodeBlock.builder().add("new $T(field($S)", typed.type(), typed.name());
            if (TypedField.needsLiterals(shape)) {
                value.add(", literals($L)", fields.size());
            }
            if (TypedField.isConverted(shape)) {
                value.add(", $T::new", TypedField.storedClassOf(shape));
            }
            fields.add(field(typed, property.field(), value.add(")").build()));
        }
        return fields;
    }

    static TypeSpec pathClass(TypeName parent, PathClass paths) {
        ClassName record = paths.nested().name();
        TypeSpec.Builder type = TypeSpec.classBuilder(paths.name())
                .addJavadoc("The paths to the fields of {@link $T}.\n", record)
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .superclass(parent)
                .alwaysQualify(
                        paths.nested().fields().stream().map(TypedField::name).toArray(String[]::new));
        for (TypedField typed : paths.nested().fields()) {
            CodeBlock value =
                    CodeBlock.of("member($T.$L.$L)", Model.schemaClass(record), Model.constant(record), typed.name());
            type.addField(field(typed, requireNonNull(paths.nested().type().named(typed.name())), value));
        }
        return type.addMethod(withPath(MethodSpec.constructorBuilder())
                        .addStatement("super(path, literals)")
                        .build())
                .addMethod(withPath(MethodSpec.methodBuilder("at"))
                        .addAnnotation(Override.class)
                        .addModifiers(Modifier.PROTECTED)
                        .returns(paths.name())
                        .addStatement("return new $T(path, literals)", paths.name())
                        .build())
                .build();
    }

    private static MethodSpec.Builder withPath(MethodSpec.Builder method) {
        return method.addParameter(Node.class, "path").addParameter(Literals.class, "literals");
    }

    private static FieldSpec field(TypedField typed, Field declared, CodeBlock value) {
        FieldSpec.Builder field = FieldSpec.builder(typed.type(), typed.name(), Modifier.PUBLIC, Modifier.FINAL)
                .initializer(value);
        declared.trait(Trait.Comment.class)
                .ifPresent(comment -> field.addJavadoc("$L\n", SourceText.javadoc(comment.text())));
        return field.build();
    }
}
