package dev.schemas.processor.internal.emit;

import dev.schemas.processor.internal.model.Model;
import dev.schemas.processor.internal.model.Property;
import dev.schemas.processor.internal.model.Shape;
import dev.schemas.record.Draft;

/** Spells a record's builder, and the methods that start one. */
final class BuilderClass {
    static final String NAME = "Builder";

    private BuilderClass() {}

    static void add(Source out, Model model) {
        String record = out.name(model.name());
        String draft = out.name(Draft.class) + "<" + record + ">";
        out.member("Starts a record in which no component is set.")
                .open("public Builder builder()")
                .line("return new Builder(draft());")
                .close();
        out.member("Starts a record from the components of another.")
                .open("public Builder toBuilder(" + record + " record)")
                .line("return new Builder(draft(record));")
                .close();
        out.member("Builds a record by naming its components.")
                .open("public static final class Builder")
                .line("private final " + draft + " draft;");
        out.member("")
                .open("private Builder(" + draft + " draft)")
                .line("this.draft = draft;")
                .close();
        for (int i = 0; i < model.properties().size(); i++) {
            Property property = model.properties().get(i);
            addSetter(out, property.name(), parameterType(out, property), "set(" + i);
            if (property.shape() instanceof Shape.Maybe maybe && maybe.wrapped() != null) {
                addSetter(out, property.name(), out.name(maybe.wrapped()), "setInside(" + i);
            }
        }
        out.member("Returns the record, with defaults for the components that were not set.")
                .open("public " + record + " build()")
                .line("return draft.build();")
                .close()
                .close();
    }

    private static String parameterType(Source out, Property property) {
        String type = out.name(property.javaType());
        Property.NullMark mark = property.nullMark();
        if (mark == null) {
            return type;
        }
        String annotation = "@" + out.name(mark.annotation()) + " ";
        if (!mark.onType()) {
            return annotation + type;
        }
        // On a type it stands before the first brackets of an array, or else before the class's simple name.
        if (type.endsWith("[]")) {
            int brackets = type.indexOf('[', type.lastIndexOf('>'));
            return type.substring(0, brackets) + " " + annotation + type.substring(brackets);
        }
        int simple = type.lastIndexOf('.', (type + "<").indexOf('<')) + 1;
        return type.substring(0, simple) + annotation + type.substring(simple);
    }

    private static void addSetter(Source out, String name, String type, String call) {
        out.member("")
                .open("public Builder " + name + "(" + type + " value)")
                .line("draft." + call + ", value);")
                .line("return this;")
                .close();
    }
}
