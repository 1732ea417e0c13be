package dev.schemas.expr;

import dev.schemas.error.Messages;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An expression as it was written. */
public sealed interface Node extends Serializable {
    /** A typed field: the record that declares it, the Java names from there to the value, and its declaration if known. */
    record FieldRef(
            String owner, List<String> path, @Nullable Field declared) implements Node {

        public FieldRef {
            path = List.copyOf(path);
        }

        /** Returns the member of this record, or of the records in this list. */
        public FieldRef child(String name) {
            List<String> longer = new ArrayList<>(path);
            longer.add(name);
            Type holder = declared == null ? null : declared.type();
            holder = holder instanceof ListType list ? list.element() : holder;
            return new FieldRef(owner, longer, holder instanceof RowType row ? row.named(name) : null);
        }

        @Override
        public String toString() {
            return (owner.isEmpty() ? "" : Names.simple(owner) + ".") + String.join(".", path);
        }
    }

    /** A column by name, perhaps with dots. */
    record NameRef(String name) implements Node {
        @Override
        public String toString() {
            return name;
        }
    }

    /** A Java value, or null. It takes on the type of what it meets where that loses nothing. */
    record Literal(@Nullable Object value) implements Node {
        public Literal {
            value = value instanceof byte[] bytes ? bytes.clone() : value;
        }

        @Override
        public String toString() {
            if (value instanceof byte[] bytes) {
                return "0x" + HexFormat.of().formatHex(bytes);
            }
            return value instanceof String text ? Messages.quote(text) : String.valueOf(value);
        }
    }

    /** An operation on each row, or an aggregate over rows. */
    record Call(Op op, List<Node> arguments) implements Node {
        public Call {
            arguments = List.copyOf(arguments);
        }

        @Override
        public String toString() {
            if (arguments.isEmpty()) {
                return op + "()";
            }
            return arguments.stream()
                    .skip(1)
                    .map(Node::toString)
                    .collect(Collectors.joining(", ", arguments.get(0) + "." + op + "(", ")"));
        }
    }

    /** Returns the tree of an expression, or the literal for any other value. */
    static Node of(@Nullable Object operand) {
        return operand instanceof Expr expr ? expr.node() : new Literal(operand);
    }

    /** Applies an operation to expressions and plain values. */
    static Node call(Op op, @Nullable Object... operands) {
        return new Call(op, Arrays.stream(operands).map(Node::of).toList());
    }
}
