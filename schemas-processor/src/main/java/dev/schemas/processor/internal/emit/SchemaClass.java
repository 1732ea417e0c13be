package dev.schemas.processor.internal.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.schemas.annotation.Generated;
import dev.schemas.code.SourceText;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.PathClass;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.record.RecordSchema;
import java.io.ObjectStreamField;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Spells the one source file of a record. */
public final class SchemaClass {
    /** A string constant may take 65,535 bytes, and a char up to three. */
    private static final int LONGEST_CONSTANT = 20_000;

    private SchemaClass() {}

    public static String source(Model model, String document) {
        ClassName name = Model.schemaClass(model.name());
        String constant = Model.constant(model.name());
        TypeSpec.Builder type = TypeSpec.classBuilder(name)
                .addJavadoc("The schema of {@link $T}.", model.name())
                .addJavadoc("$L\n", model.comment().isEmpty() ? "" : " " + SourceText.javadoc(model.comment()))
                .addAnnotation(Generated.class)
                .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                        .addMember(
                                "value",
                                "{\"all\", \"deprecation\", \"exports\", \"overloads\", \"rawtypes\", \"removal\", \"serial\", \"unchecked\"}")
                        .build())
                .addModifiers(
                        model.isPublic()
                                ? new Modifier[] {Modifier.PUBLIC, Modifier.FINAL}
                                : new Modifier[] {Modifier.FINAL})
                .superclass(ParameterizedTypeName.get(ClassName.get(RecordSchema.class), model.name()))
                // A field called List would otherwise hide the class in List.of(...).
                .alwaysQualify(model.properties().stream().map(Property::name).toArray(String[]::new))
                .alwaysQualify(constant)
                .addField(FieldSpec.builder(name, constant, Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                        .initializer("new $T()", name)
                        .build())
                .addField(FieldSpec.builder(
                                ObjectStreamField[].class,
                                "serialPersistentFields",
                                Modifier.PRIVATE,
                                Modifier.STATIC,
                                Modifier.FINAL)
                        .initializer("{}")
                        .build())
                .addFields(FieldCode.fields(model))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(Modifier.PRIVATE)
                        .addStatement("super($L, new $L())", SourceText.literal(model.tableName()), CodecClass.NAME)
                        .build());
        if (!model.isUnion()) {
            addBuilder(type, model);
        }
        type.addMethod(readResolve(constant, document));
        PathClass.of(model).forEach((parent, paths) -> type.addType(FieldCode.pathClass(parent, paths)));
        type.addType(CodecClass.of(model));
        return SourceText.ascii(JavaFile.builder(name.packageName(), type.build())
                .indent("    ")
                .build()
                .toString());
    }

    private static void addBuilder(TypeSpec.Builder type, Model model) {
        ClassName builder = BuilderClass.name(model);
        type.addMethod(MethodSpec.methodBuilder("builder")
                        .addJavadoc("Starts a record in which no component is set.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(builder)
                        .addStatement("return new $T(draft())", builder)
                        .build())
                .addMethod(MethodSpec.methodBuilder("toBuilder")
                        .addJavadoc("Starts a record from the components of another.\n")
                        .addModifiers(Modifier.PUBLIC)
                        .returns(builder)
                        .addParameter(model.name(), "record")
                        .addStatement("return new $T(draft(record))", builder)
                        .build())
                .addType(BuilderClass.of(model));
    }

    /** The document sits on this method, which is not private so that build tools count it as part of the class's API. */
    private static MethodSpec readResolve(String constant, String document) {
        String line = document.lines().map(String::strip).collect(Collectors.joining());
        AnnotationSpec.Builder generated = AnnotationSpec.builder(Generated.class);
        for (int from = 0; from < line.length(); from += LONGEST_CONSTANT) {
            generated.addMember(
                    "document",
                    "$L",
                    SourceText.literal(line.substring(from, Math.min(from + LONGEST_CONSTANT, line.length()))));
        }
        return MethodSpec.methodBuilder("readResolve")
                .addAnnotation(generated.build())
                .addModifiers(Modifier.PROTECTED)
                .returns(Object.class)
                .addStatement("return $L", constant)
                .build();
    }
}
