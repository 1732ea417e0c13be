package dev.schemas.processor.internal.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.record.Draft;
import javax.lang.model.element.Modifier;

/** Spells a record's builder. */
final class BuilderClass {
    private BuilderClass() {}

    static ClassName name(Model model) {
        return Model.schemaClass(model.name()).nestedClass("Builder");
    }

    static TypeSpec of(Model model) {
        TypeName draft = ParameterizedTypeName.get(ClassName.get(Draft.class), model.name());
        TypeSpec.Builder builder = TypeSpec.classBuilder(name(model))
                .addJavadoc("Builds a record by naming its components.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addField(draft, "draft", Modifier.PRIVATE, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addParameter(draft, "draft")
                        .addStatement("this.draft = draft")
                        .build());
        for (int i = 0; i < model.properties().size(); i++) {
            Property property = model.properties().get(i);
            builder.addMethod(setter(model, i, parameter(property), "set"));
            if (property.shape() instanceof Shape.Maybe maybe && maybe.wrapped() != null) {
                builder.addMethod(setter(
                        model,
                        i,
                        ParameterSpec.builder(maybe.wrapped(), "value").build(),
                        "setInside"));
            }
        }
        return builder.addMethod(MethodSpec.methodBuilder("build")
                        .addJavadoc("Returns the record, with defaults for the components that were not set.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(model.name())
                        .addStatement("return draft.build()")
                        .build())
                .build();
    }

    private static ParameterSpec parameter(Property property) {
        Property.NullMark mark = property.nullMark();
        if (mark == null) {
            return ParameterSpec.builder(property.javaType(), "value").build();
        }
        AnnotationSpec nullable = AnnotationSpec.builder(mark.annotation()).build();
        return mark.onType()
                ? ParameterSpec.builder(property.javaType().annotated(nullable), "value")
                        .build()
                : ParameterSpec.builder(property.javaType(), "value")
                        .addAnnotation(nullable)
                        .build();
    }

    private static MethodSpec setter(Model model, int index, ParameterSpec value, String how) {
        return MethodSpec.methodBuilder(model.properties().get(index).name())
                .addModifiers(Modifier.PUBLIC)
                .returns(name(model))
                .addParameter(value)
                .addStatement("draft.$L($L, value)", how, index)
                .addStatement("return this")
                .build();
    }
}
