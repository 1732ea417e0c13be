package dev.schemas.parquet.internal.layout;

import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A node of a file's schema, with the several layouts of lists and maps reduced to one. */
public sealed interface Shape extends Serializable {
    /** Returns the name, type and nullability that the node has as a field. */
    Field field();

    /**
     * One column of the file.
     *
     * @param index its place among the columns of a row group
     * @param path its names from the root, as the file spells them
     */
    record Leaf(Field field, Depth depth, int index, List<String> path, StoredAs storedAs) implements Shape {
        public Leaf withField(Field field) {
            return new Leaf(field, depth, index, path, storedAs);
        }

        public Leaf withType(Type type) {
            return withField(field.withType(type));
        }
    }

    /** A struct. One without fields has a child all the same, which tells where it is null. */
    record Struct(Field field, Depth depth, List<Shape> children) implements Shape {
        public static Struct of(Field field, Depth depth, List<Shape> children) {
            return new Struct(
                    field.withType(
                            new RowType(children.stream().map(Shape::field).toList())),
                    depth,
                    children);
        }

        public RowType type() {
            return (RowType) field.type();
        }

        public Struct withChildren(List<Shape> children) {
            return type().size() == 0 ? this : of(field, depth, children);
        }
    }

    /** A list, or a map as a list of structs of a key and a value. */
    record Repeated(Field field, Depth depth, Shape element) implements Shape {
        public static Repeated list(Field field, Depth depth, Shape element) {
            return new Repeated(
                    field.withType(
                            new ListType(element.field().type(), element.field().nullable())),
                    depth,
                    element);
        }

        public static Repeated map(Field field, Depth depth, Struct entry) {
            Field value = entry.type().field(1);
            return new Repeated(
                    field.withType(new MapType(entry.type().field(0).type(), value.type(), value.nullable())),
                    depth,
                    entry);
        }

        public boolean isMap() {
            return field.type() instanceof MapType;
        }

        /** Returns the element of a list, or the key and the value of a map. */
        public List<Shape> members() {
            return isMap() ? ((Struct) element).children() : List.of(element);
        }

        public Repeated withMembers(List<Shape> members) {
            return isMap()
                    ? map(field, depth, ((Struct) element).withChildren(members))
                    : list(field, depth, members.get(0));
        }
    }

    /** A field of a struct that nobody asked for. It reads as nulls. */
    record Unread(Field field) implements Shape {}

    /** Returns the columns under this node, in the order of the file. */
    default List<Leaf> leaves() {
        List<Leaf> leaves = new ArrayList<>();
        collect(this, leaves);
        return leaves;
    }

    private static void collect(Shape shape, List<Leaf> leaves) {
        if (shape instanceof Leaf leaf) {
            leaves.add(leaf);
        } else if (shape instanceof Repeated repeated) {
            collect(repeated.element(), leaves);
        } else if (shape instanceof Struct struct) {
            for (Shape child : struct.children()) {
                collect(child, leaves);
            }
        }
    }
}
