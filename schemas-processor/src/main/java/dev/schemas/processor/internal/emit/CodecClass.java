package dev.schemas.processor.internal.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.record.ColumnsIn;
import dev.schemas.record.ColumnsOut;
import dev.schemas.record.Component;
import dev.schemas.record.GeneratedCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Spells a record's codec: the declarations of its components, and the loops that call its constructor and accessors. */
final class CodecClass {
    static final String NAME = "Codec";

    /** The components that one method takes apart, so that each is small enough to have its accessors inlined. */
    private static final int GROUP = 32;

    private static final List<TypeName> ELEMENTS = List.of(TypeName.LONG, TypeName.DOUBLE, ClassName.OBJECT);

    private final Model model;
    private final List<Property> properties;
    private final NameAllocator names = new NameAllocator();

    private CodecClass(Model model) {
        this.model = model;
        this.properties = model.properties();
        List.of("in", "out", "row", "record", "records", "values", "e").forEach(names::newName);
        for (int i = 0; i < properties.size(); i++) {
            names.newName(properties.get(i).name(), i);
        }
    }

    static TypeSpec of(Model model) {
        return new CodecClass(model).build();
    }

    private TypeSpec build() {
        TypeSpec.Builder codec = TypeSpec.classBuilder(NAME)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .superclass(ParameterizedTypeName.get(ClassName.get(GeneratedCodec.class), model.name()));
        List<CodeBlock> components = new ArrayList<>();
        List<MethodSpec> helpers = new ArrayList<>();
        for (int i = 0; i < properties.size(); i++) {
            CodeBlock component = MappingCode.component(model, i);
            if (properties.size() > GROUP) {
                // All in one method, the declarations of a wide record could pass its limit of 64 KiB.
                helpers.add(MethodSpec.methodBuilder("component" + i)
                        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                        .returns(Component.class)
                        .addStatement("return $L", component)
                        .build());
                component = CodeBlock.of("component$L()", i);
            }
            components.add(component);
        }
        codec.addMethod(MethodSpec.constructorBuilder()
                .addStatement(
                        "super($S, $L,\n$L)",
                        model.name().canonicalName(),
                        model.handWritten(),
                        CodeBlock.join(components, ",\n"))
                .build());
        codec.addMethod(override("create")
                .returns(model.name())
                .addParameter(Object[].class, "values")
                .addException(Exception.class)
                .addStatement(
                        "return $L",
                        construct(i -> CodeBlock.of(
                                "($T) values[$L]", properties.get(i).javaType(), i)))
                .build());
        if (properties.size() <= GROUP) {
            codec.addMethod(assemble(arrays("in", 0, properties.size()), construct(i -> cell(i, names.get(i)))));
        } else {
            codec.addMethod(assemble(tables(), CodeBlock.of("recordAt(row, longs, doubles, objects)")));
            helpers.add(recordAt());
        }
        MethodSpec.Builder disassemble = withRecordsAndOut(override("disassemble"));
        if (properties.size() <= GROUP) {
            disassemble.addCode(copy(0, properties.size()));
        }
        for (int from = 0; properties.size() > GROUP && from < properties.size(); from += GROUP) {
            disassemble.addStatement("copyFrom$L(records, out)", from);
            helpers.add(withRecordsAndOut(MethodSpec.methodBuilder("copyFrom" + from))
                    .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                    .addCode(copy(from, Math.min(from + GROUP, properties.size())))
                    .build());
        }
        return codec.addMethod(disassemble.build()).addMethods(helpers).build();
    }

    private static MethodSpec assemble(CodeBlock arrays, CodeBlock record) {
        return override("assemble")
                .addParameter(ColumnsIn.class, "in")
                .addParameter(Object[].class, "records")
                .addCode(arrays)
                .addCode(eachRow(
                        CodeBlock.of("in.has(row)"),
                        CodeBlock.builder()
                                .addStatement("records[row] = $L", record)
                                .build(),
                        "in"))
                .build();
    }

    /** HotSpot gives up on a method with a local variable for each of some hundred columns, so these come as tables. */
    private CodeBlock tables() {
        CodeBlock.Builder code = CodeBlock.builder();
        for (TypeName element : ELEMENTS) {
            CodeBlock columns = IntStream.range(0, properties.size())
                    .filter(i -> element.equals(arrayElement(properties.get(i).javaType())))
                    .mapToObj(i -> CodeBlock.of("in.$L($L)", kind(element), i))
                    .collect(CodeBlock.joining(",$W"));
            code.addStatement("$T[][] $L = {$L}", element, kind(element), columns);
        }
        return code.build();
    }

    private MethodSpec recordAt() {
        MethodSpec.Builder method = MethodSpec.methodBuilder("recordAt")
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
                .returns(model.name())
                .addException(Exception.class)
                .addParameter(int.class, "row");
        ELEMENTS.forEach(element -> method.addParameter(ArrayTypeName.of(ArrayTypeName.of(element)), kind(element)));
        Map<TypeName, Integer> taken = new HashMap<>();
        CodeBlock record = construct(i -> {
            TypeName element = arrayElement(properties.get(i).javaType());
            return cell(i, kind(element) + "[" + (taken.merge(element, 1, Integer::sum) - 1) + "]");
        });
        return method.addStatement("return $L", record).build();
    }

    private CodeBlock copy(int from, int to) {
        CodeBlock.Builder body = CodeBlock.builder();
        for (int i = from; i < to; i++) {
            Property property = properties.get(i);
            if (model.isUnion()) {
                body.addStatement("$L[row] = record instanceof $T ? record : null", names.get(i), property.javaType());
            } else {
                String widen = property.javaType().equals(TypeName.BOOLEAN) ? " ? 1 : 0" : "";
                body.addStatement("$L[row] = record.$L$L", names.get(i), property.access(), widen);
            }
        }
        return CodeBlock.builder()
                .add(arrays("out", from, to))
                .add(eachRow(CodeBlock.of("records[row] instanceof $T record", model.name()), body.build(), "out"))
                .build();
    }

    private CodeBlock arrays(String columns, int from, int to) {
        CodeBlock.Builder code = CodeBlock.builder();
        for (int i = from; i < to; i++) {
            TypeName element = arrayElement(properties.get(i).javaType());

            code.addStatement("$T[] $L = $L.$L($L)", element, names.get(i), columns, kind(element), i);
        }
        return code.build();
    }

    private static CodeBlock eachRow(CodeBlock condition, CodeBlock body, String columns) {
        return CodeBlock.builder()
                .beginControlFlow("for (int row = 0; row < records.length; row++)")
                .beginControlFlow("if ($L)", condition)
                .beginControlFlow("try")
                .add(body)
                .nextControlFlow("catch ($T | $T e)", Exception.class, AssertionError.class)
                .addStatement("$L.fail(row, e)", columns)
                .endControlFlow()
                .endControlFlow()
                .endControlFlow()
                .build();
    }

    private CodeBlock cell(int index, String array) {
        TypeName type = properties.get(index).javaType();
        if (type.equals(TypeName.BOOLEAN)) {
            return CodeBlock.of("$L[row] != 0", array);
        }
        return type.equals(arrayElement(type))
                ? CodeBlock.of("$L[row]", array)
                : CodeBlock.of("($T) $L[row]", type, array);
    }

    private CodeBlock construct(IntFunction<CodeBlock> argument) {
        CodeBlock arguments =
                IntStream.range(0, properties.size()).mapToObj(argument).collect(CodeBlock.joining(",$W"));
        return CodeBlock.of(model.isUnion() ? "($T) onlyCase($L)" : "new $T($L)", model.name(), arguments);
    }

    private static String kind(TypeName element) {
        return element.isPrimitive() ? element + "s" : "objects";
    }

    private static TypeName arrayElement(TypeName type) {
        if (!type.isPrimitive() || type.equals(TypeName.CHAR)) {
            return ClassName.OBJECT;
        }
        return type.equals(TypeName.FLOAT) || type.equals(TypeName.DOUBLE) ? TypeName.DOUBLE : TypeName.LONG;
    }

    private static MethodSpec.Builder withRecordsAndOut(MethodSpec.Builder method) {
        return method.addParameter(Object[].class, "records").addParameter(ColumnsOut.class, "out");
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addModifiers(Modifier.PROTECTED);
    }
}
