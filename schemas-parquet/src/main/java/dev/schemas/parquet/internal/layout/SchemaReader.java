package dev.schemas.parquet.internal.layout;

import dev.schemas.error.Messages;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** Builds the tree of a footer's schema, by the format's rules for present and past layouts of lists and maps. */
public final class SchemaReader {
    private final List<SchemaElement> elements;
    private final ReadOptions limits;
    private final List<String> path = new ArrayList<>();
    private int next;
    private int leaves;

    private SchemaReader(List<SchemaElement> elements, ReadOptions limits) {
        this.elements = elements;
        this.limits = limits;
    }

    public static Shape.Struct read(List<SchemaElement> elements, ReadOptions limits) {
        SchemaReader reader = new SchemaReader(elements, limits);
        Shape.Struct root = reader.struct(reader.take(), named("", false), Depth.ROOT, 0);
        if (reader.next != elements.size()) {
            throw Unreadable.damaged("its schema has fields that belong nowhere");
        }
        return root;
    }

    private Shape.Struct struct(SchemaElement group, Field field, Depth depth, int nesting) {
        List<Shape> children = new ArrayList<>();
        for (int i = 0; i < group.num_children; i++) {
            children.add(member(depth, nesting));
        }
        return Shape.Struct.of(field, depth, children);
    }

    private Shape member(Depth parent, int nesting) {
        SchemaElement element = enter();
        boolean nullable = element.repetition_type == FieldRepetitionType.OPTIONAL;
        Field field = named(element.name, nullable);
        if (isRepeated(element)) {
            limits.checkNesting(nesting + 1);
            return leave(Shape.Repeated.list(field, parent, value(element, field, parent.elements(), nesting + 1)));
        }
        return leave(value(element, field, parent.member(nullable), nesting));
    }

    private Shape value(SchemaElement element, Field field, Depth depth, int nesting) {
        if (element.num_children <= 0) {
            if (!element.isSetType()) {
                throw Unreadable.unsupported(
                        "the group " + Messages.quote(element.name) + ", which has no fields,",
                        "write the file without it");
            }
            limits.checkColumns(leaves + 1);
            LeafTypes.Typed typed = LeafTypes.of(element);
            return new Shape.Leaf(field.withType(typed.type()), depth, leaves++, List.copyOf(path), typed.storedAs());
        }
        limits.checkNesting(nesting + 1);
        if (element.num_children == 1 && isRepeated(peek())) {
            if (element.converted_type == ConvertedType.LIST
                    || (element.isSetLogicalType() && element.logicalType.isSetLIST())) {
                return Shape.Repeated.list(field, depth, element(element.name, depth.elements(), nesting + 1));
            }
            if (isMap(element) && (peek().num_children == 1 || peek().num_children == 2)) {
                Shape.Struct entry = struct(enter(), named("", false), depth.elements(), nesting + 1);
                // A map without values is a set.
                return leave(
                        entry.children().size() == 1
                                ? Shape.Repeated.list(
                                        field, depth, entry.children().get(0))
                                : Shape.Repeated.map(field, depth, entry));
            }
        }
        return struct(element, field, depth, nesting + 1);
    }

    private Shape element(String listName, Depth depth, int nesting) {
        SchemaElement repeated = enter();
        boolean isWrapper = repeated.num_children == 1
                && !isRepeated(peek())
                && !repeated.name.equals("array")
                && !repeated.name.equals(listName + "_tuple");
        return leave(isWrapper ? member(depth, nesting) : value(repeated, named(repeated.name, false), depth, nesting));
    }

    private static boolean isMap(SchemaElement element) {
        return element.converted_type == ConvertedType.MAP
                || element.converted_type == ConvertedType.MAP_KEY_VALUE
                || (element.isSetLogicalType() && element.logicalType.isSetMAP());
    }

    private static boolean isRepeated(SchemaElement element) {
        return element.repetition_type == FieldRepetitionType.REPEATED;
    }

    /** Returns a field whose type is yet to be set. */
    private static Field named(String name, boolean nullable) {
        return Field.required(name, Scalar.BINARY).withNullable(nullable);
    }

    private SchemaElement enter() {
        SchemaElement element = take();
        path.add(element.name);
        return element;
    }

    private Shape leave(Shape shape) {
        path.remove(path.size() - 1);
        return shape;
    }

    private SchemaElement take() {
        SchemaElement element = peek();
        next++;
        return element;
    }

    private SchemaElement peek() {
        if (next == elements.size()) {
            throw Unreadable.damaged("its schema ends early");
        }
        return elements.get(next);
    }
}
