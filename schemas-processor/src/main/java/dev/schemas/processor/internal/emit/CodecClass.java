package dev.schemas.processor.internal.emit;

import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import dev.schemas.code.SourceText;
import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.record.ColumnsIn;
import dev.schemas.record.ColumnsOut;
import dev.schemas.record.Component;
import dev.schemas.record.GeneratedCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Spells a record's codec: the declarations of its components, and the loops that call its constructor and accessors. */
final class CodecClass {
    static final String NAME = "Codec";

    /** The components that one method takes apart, so that each is small enough to have its accessors inlined. */
    private static final int GROUP = 32;

    private static final List<String> KINDS = List.of("longs", "doubles", "objects");

    private final Source out;
    private final Model model;
    private final List<Property> properties;
    private final boolean wide;
    private final String record;
    private final String object;
    private final List<String> locals = new ArrayList<>();

    private CodecClass(Source out, Model model) {
        this.out = out;
        this.model = model;
        this.properties = model.properties();
        this.wide = properties.size() > GROUP;
        this.record = out.name(model.name());
        this.object = out.name(Object.class);
        NameAllocator names = new NameAllocator();
        List.of("in", "out", "row", "record", "records", "values", "e").forEach(names::newName);
        for (int i = 0; i < properties.size(); i++) {
            locals.add(names.newName(properties.get(i).name(), i));
        }
    }

    static void add(Source out, Model model) {
        CodecClass codec = new CodecClass(out, model);
        out.member("")
                .open("private static final class Codec extends " + out.name(GeneratedCodec.class) + "<" + codec.record
                        + ">");
        codec.addConstructor();
        codec.addCreate();
        codec.addAssemble();
        codec.addDisassemble();
        out.close();
    }

    private void addConstructor() {
        MappingCode mappings = new MappingCode(out, model);
        StringBuilder call = new StringBuilder(
                "super(" + SourceText.literal(model.name().canonicalName()) + ", " + model.handWritten());
        for (int i = 0; i < properties.size(); i++) {
            call.append(",\n").append(wide ? "component" + i + "()" : mappings.component(i));
        }
        out.open("Codec()").line(call + ");").close();
        // All in one method, the declarations of a wide record could pass its limit of 64 KiB.
        for (int i = 0; wide && i < properties.size(); i++) {
            out.member("")
                    .open("private static " + out.name(Component.class) + " component" + i + "()")
                    .line("return " + mappings.component(i) + ";")
                    .close();
        }
    }

    private void addCreate() {
        out.member("")
                .open("protected " + record + " create(" + object + "[] values) throws " + out.name(Exception.class))
                .line("return "
                        + construct(i -> "(" + out.name(properties.get(i).javaType()) + ") values[" + i + "]") + ";")
                .close();
    }

    private void addAssemble() {
        out.member("").open("protected void assemble(" + out.name(ColumnsIn.class) + " in, " + object + "[] records)");
        if (wide) {
            addTables();
        } else {
            addArrays("in", 0, properties.size());
        }
        String made = wide ? "recordAt(row, longs, doubles, objects)" : construct(i -> cell(i, locals.get(i)));
        addLoop("in.has(row)", List.of("records[row] = " + made + ";"), "in");
        out.close();
        if (wide) {
            addRecordAt();
        }
    }

    /** HotSpot gives up on a method with a local variable for each of some hundred columns, so these come as tables. */
    private void addTables() {
        for (String kind : KINDS) {
            List<String> columns = new ArrayList<>();
            for (int i = 0; i < properties.size(); i++) {
                if (kind(i).equals(kind)) {
                    columns.add("in." + kind + "(" + i + ")");
                }
            }
            out.line(element(kind) + "[][] " + kind + " = {" + out.list(columns) + "};");
        }
    }

    private void addRecordAt() {
        int[] taken = new int[KINDS.size()];
        out.member("")
                .open("private static " + record + " recordAt(int row, long[][] longs, double[][] doubles, " + object
                        + "[][] objects) throws " + out.name(Exception.class))
                .line("return " + construct(i -> cell(i, kind(i) + "[" + taken[KINDS.indexOf(kind(i))]++ + "]")) + ";")
                .close();
    }

    private void addDisassemble() {
        String parameters = "(" + object + "[] records, " + out.name(ColumnsOut.class) + " out)";
        out.member("").open("protected void disassemble" + parameters);
        if (!wide) {
            addCopy(0, properties.size());
        }
        for (int from = 0; wide && from < properties.size(); from += GROUP) {
            out.line("copyFrom" + from + "(records, out);");
        }
        out.close();
        for (int from = 0; wide && from < properties.size(); from += GROUP) {
            out.member("").open("private static void copyFrom" + from + parameters);
            addCopy(from, Math.min(from + GROUP, properties.size()));
            out.close();
        }
    }

    private void addCopy(int from, int to) {
        List<String> body = new ArrayList<>();
        for (int i = from; i < to; i++) {
            Property property = properties.get(i);
            String value = model.isUnion()
                    ? "record instanceof " + out.name(property.javaType()) + " ? record : null"
                    : "record." + property.access() + (is(i, TypeName.BOOLEAN) ? " ? 1 : 0" : "");
            body.add(locals.get(i) + "[row] = " + value + ";");
        }
        addArrays("out", from, to);
        addLoop("records[row] instanceof " + record + " record", body, "out");
    }

    private void addArrays(String columns, int from, int to) {
        for (int i = from; i < to; i++) {
            out.line(element(kind(i)) + "[] " + locals.get(i) + " = " + columns + "." + kind(i) + "(" + i + ");");
        }
    }

    private void addLoop(String condition, List<String> body, String columns) {
        out.open("for (int row = 0; row < records.length; row++)")
                .open("if (" + condition + ")")
                .open("try");
        body.forEach(out::line);
        out.next("catch (" + out.name(Exception.class) + " | " + out.name(AssertionError.class) + " e)")
                .line(columns + ".fail(row, e);")
                .close()
                .close()
                .close();
    }

    private String cell(int index, String array) {
        if (is(index, TypeName.BOOLEAN)) {
            return array + "[row] != 0";
        }
        boolean asStored = is(index, TypeName.LONG) || is(index, TypeName.DOUBLE);
        return (asStored ? "" : "(" + out.name(properties.get(index).javaType()) + ") ") + array + "[row]";
    }

    private String construct(IntFunction<String> argument) {
        List<String> arguments = new ArrayList<>();
        for (int i = 0; i < properties.size(); i++) {
            arguments.add(argument.apply(i));
        }
        return (model.isUnion() ? "(" + record + ") onlyCase(" : "new " + record + "(") + out.list(arguments) + ")";
    }

    /** Returns the method of {@link ColumnsIn} and {@link ColumnsOut} that gives a component's array. */
    private String kind(int index) {
        if (!properties.get(index).javaType().isPrimitive() || is(index, TypeName.CHAR)) {
            return "objects";
        }
        return is(index, TypeName.FLOAT) || is(index, TypeName.DOUBLE) ? "doubles" : "longs";
    }

    private String element(String kind) {
        return kind.equals("objects") ? object : kind.substring(0, kind.length() - 1);
    }

    private boolean is(int index, TypeName primitive) {
        TypeName type = properties.get(index).javaType();
        return type.isPrimitive() && type.equals(primitive);
    }
}
