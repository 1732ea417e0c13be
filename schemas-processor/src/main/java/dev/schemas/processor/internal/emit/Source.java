package dev.schemas.processor.internal.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.schemas.code.SourceText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The members of a generated class, line by line, and the imports that they need. JavaPoet's own writer is not used, since
 * in a compiler that has just started it takes a sixth of what a schema adds to a build.
 */
final class Source {
    private static final int LONGEST_LIST = 70;

    private final ClassName file;
    private final Set<String> hidden;
    private final Map<String, String> qualifiedBySimple = new HashMap<>();
    private final Set<String> imports = new TreeSet<>();
    private final StringBuilder text = new StringBuilder();
    private String indent = "    ";
    private boolean opening = true;

    /** Takes the names of the file's own fields and classes, which would hide another class of that name. */
    Source(ClassName file, Set<String> hidden) {
        this.file = file;
        this.hidden = hidden;
        qualifiedBySimple.put(file.simpleName(), file.canonicalName());
    }

    String name(Class<?> type) {
        String path = type.getName().substring(type.getPackageName().length() + 1);
        return name(
                type.getPackageName(),
                type.getEnclosingClass() == null ? List.of(path) : List.of(path.split("\\$", -1)));
    }

    /** Spells a type. Of classes with one simple name, the first to be spelt is imported. */
    String name(TypeName type) {
        if (type instanceof ClassName named) {
            return name(named.packageName(), named.simpleNames());
        }
        if (type instanceof ParameterizedTypeName generic) {
            return name(generic.rawType()) + "<"
                    + String.join(
                            ", ",
                            generic.typeArguments().stream().map(this::name).toList()) + ">";
        }
        return type instanceof ArrayTypeName array ? name(array.componentType()) + "[]" : type.toString();
    }

    private String name(String packageName, List<String> simpleNames) {
        String top = simpleNames.get(0);
        String prefix = packageName.isEmpty() ? "" : packageName + ".";
        String qualified = prefix + top;
        if (simpleNames.size() > 1 && qualified.equals(file.canonicalName())) {
            return String.join(".", simpleNames.subList(1, simpleNames.size()));
        }
        String path = String.join(".", simpleNames);
        if (hidden.contains(top)
                || !qualifiedBySimple.computeIfAbsent(top, free -> qualified).equals(qualified)) {
            return prefix + path;
        }
        // Even a class of java.lang is imported, since the package may have one of its name.
        if (!packageName.isEmpty() && !packageName.equals(file.packageName())) {
            imports.add(qualified);
        }
        return path;
    }

    /** Joins items with commas, on as many lines as they need. */
    String list(List<String> items) {
        StringBuilder out = new StringBuilder();
        int lineStart = 0;
        for (String item : items) {
            if (!out.isEmpty() && out.length() - lineStart + item.length() > LONGEST_LIST) {
                lineStart = out.append(",\n").length();
            } else if (!out.isEmpty()) {
                out.append(", ");
            }
            out.append(item);
        }
        return out.toString();
    }

    /** Adds a line. Any lines that continue it are indented further. */
    Source line(String line) {
        text.append(indent).append(line.replace("\n", "\n        " + indent)).append('\n');
        opening = false;
        return this;
    }

    /** Leaves a gap before a member, and gives it a comment unless that is empty. */
    Source member(String javadoc) {
        text.append(opening ? "" : "\n").append(comment(javadoc, indent));
        return this;
    }

    Source open(String head) {
        line(head + " {");
        indent += "    ";
        opening = true;
        return this;
    }

    /** Ends a block and opens the one that follows it, such as a {@code catch}. */
    Source next(String head) {
        indent = indent.substring(4);
        return open("} " + head);
    }

    Source close() {
        indent = indent.substring(4);
        return line("}");
    }

    /** Returns the whole file, in ASCII, given what comes between the class's comment and its brace. */
    String file(String javadoc, String head) {
        StringBuilder out =
                new StringBuilder(file.packageName().isEmpty() ? "" : "package " + file.packageName() + ";\n\n");
        imports.forEach(name -> out.append("import ").append(name).append(";\n"));
        out.append('\n')
                .append(comment(javadoc, ""))
                .append(head)
                .append(" {\n")
                .append(text)
                .append("}\n");
        return SourceText.ascii(out.toString());
    }

    private static String comment(String javadoc, String indent) {
        return javadoc.isEmpty() ? "" : indent + "/** " + javadoc.replace("\n", "\n" + indent + " * ") + " */\n";
    }
}
