package dev.schemas.internal.term;

import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.expr.Node;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An expression that has been resolved and typed. */
public sealed interface Term extends Serializable {
    Type type();

    boolean nullable();

    /** Computes the value for each row. A row that is reported holds null or any valid value. */
    Vector evaluate(Frame frame, Faults faults);

    /** For a condition, returns the rows in which it is true. */
    default int[] trueRows(Frame frame, Faults faults) {
        return Selections.whereTrue(evaluate(frame, faults));
    }

    default List<Term> children() {
        return List.of();
    }

    /** Tests the children with no stream, whose frames would fill the stack on a deep expression. */
    default boolean anyChild(Predicate<Term> test) {
        for (Term child : children()) {
            if (test.test(child)) {
                return true;
            }
        }
        return false;
    }

    /** Tells whether evaluating this may find a bad row, so that it must not be skipped. */
    default boolean canFail() {
        return anyChild(Term::canFail);
    }

    /** Tells whether the value derives from a sensitive field. */
    default boolean isSensitive() {
        return anyChild(Term::isSensitive);
    }

    /** Marks the input columns that this reads. */
    default void markColumns(BitSet columns) {
        children().forEach(child -> child.markColumns(columns));
    }

    static List<Vector> evaluateAll(List<Term> terms, Frame frame, Faults faults) {
        return terms.stream().map(term -> term.evaluate(frame, faults)).toList();
    }

    /** A column of the input. */
    record Column(int index, Field field) implements Term {
        public static Column of(RowType row, int index) {
            return new Column(index, row.field(index));
        }

        @Override
        public Type type() {
            return field.type();
        }

        @Override
        public boolean nullable() {
            return field.nullable();
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            return frame.column(index);
        }

        @Override
        public boolean isSensitive() {
            return field.has(Trait.Sensitive.class);
        }

        @Override
        public void markColumns(BitSet columns) {
            columns.set(index);
        }

        @Override
        public String toString() {
            return field.column();
        }
    }

    /** A value in the form that {@link Values} takes. */
    record Constant(Type type, @Nullable Object value) implements Term {
        @Override
        public boolean nullable() {
            return value == null;
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            return new ConstantVector(frame.size(), Values.toVector(type, Collections.singletonList(value)));
        }

        @Override
        public String toString() {
            return new Node.Literal(value).toString();
        }
    }

    /** A field of a struct. */
    record Member(Term struct, int index) implements Term {
        public Field field() {
            return ((RowType) struct.type()).field(index);
        }

        @Override
        public Type type() {
            return field().type();
        }

        @Override
        public boolean nullable() {
            return struct.nullable() || field().nullable();
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            return struct.evaluate(frame, faults).asStructs().child(index);
        }

        @Override
        public List<Term> children() {
            return List.of(struct);
        }

        @Override
        public boolean isSensitive() {
            return field().has(Trait.Sensitive.class) || struct.isSensitive();
        }

        @Override
        public String toString() {
            return struct + "." + field().column();
        }
    }

    /** A value known not to be null in the rows that matter: a struct, while its members are being rebuilt. */
    record Present(Term value) implements Term {
        @Override
        public Type type() {
            return value.type();
        }

        @Override
        public boolean nullable() {
            return false;
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            return value.evaluate(frame, faults);
        }

        @Override
        public List<Term> children() {
            return List.of(value);
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }

    /** The present element of {@code list}, inside the {@link Each} that is nested {@code depth} deep. */
    record Element(Term list, int depth) implements Term {
        @Override
        public Type type() {
            return ((ListType) list.type()).element();
        }

        @Override
        public boolean nullable() {
            return ((ListType) list.type()).elementNullable();
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            return frame.element(depth);
        }

        @Override
        public boolean isSensitive() {
            return list.isSensitive();
        }

        @Override
        public String toString() {
            return list + "[]";
        }
    }

    /** The list of the values that {@code body} has for each element of {@code list}. */
    record Each(Term list, int depth, Term body) implements Term {
        public Each {
            body = Hoisting.hoist(body, depth);
        }

        @Override
        public Type type() {
            return new ListType(body.type(), body.nullable());
        }

        @Override
        public boolean nullable() {
            return list.nullable();
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            ListVector lists = list.evaluate(frame, faults).asLists();
            Vector results =
                    body.evaluate(frame.elementsOf(lists, depth), faults.inElements(lists.offsets(), lists.size()));
            return new ListVector(lists.size(), lists.offsets(), results, lists.nulls());
        }

        @Override
        public List<Term> children() {
            return List.of(list, body);
        }

        @Override
        public String toString() {
            return "each(" + body + ")";
        }
    }

    /** A value inside an {@link Each} that is computed once for each list, and repeated for its elements. */
    record Outer(Term value) implements Term {
        @Override
        public Type type() {
            return value.type();
        }

        @Override
        public boolean nullable() {
            return value.nullable();
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            return frame.oncePerList(value, faults);
        }

        @Override
        public List<Term> children() {
            return List.of(value);
        }

        @Override
        public String toString() {
            return value.toString();
        }
    }

    /** A function of other terms. */
    record Apply(String name, Type type, boolean nullable, List<Term> children, boolean fallible, Kernel kernel)
            implements Term {
        public Apply {
            children = List.copyOf(children);
        }

        @Override
        public Vector evaluate(Frame frame, Faults faults) {
            return kernel.apply(new Arguments(this, frame, faults));
        }

        @Override
        public int[] trueRows(Frame frame, Faults faults) {
            return kernel.trueRows(new Arguments(this, frame, faults));
        }

        @Override
        public boolean canFail() {
            return fallible || Term.super.canFail();
        }

        @Override
        public String toString() {
            if (name.isEmpty()) {
                return children.get(0).toString();
            }
            // A literal beside a sensitive field may be one of its values.
            boolean hides = anyChild(Apply::isLiteral) && isSensitive();
            StringJoiner text = new StringJoiner(", ", name + "(", ")");
            for (Term child : children) {
                text.add(hides && isLiteral(child) ? Messages.HIDDEN : child.toString());
            }
            return text.toString();
        }

        private static boolean isLiteral(Term term) {
            return term instanceof Constant
                    || (term instanceof Apply call && call.name.isEmpty() && isLiteral(call.children.get(0)));
        }
    }

    /** Returns a function that cannot fail, and whose result is null where an argument is. */
    static Term total(Object name, Type type, List<Term> arguments, Kernel kernel) {
        return new Apply(name.toString(), type, arguments.stream().anyMatch(Term::nullable), arguments, false, kernel);
    }

    /** Returns a function that may report bad rows, and whose result is null where an argument is. */
    static Term partial(Object name, Type type, List<Term> arguments, Kernel kernel) {
        return new Apply(name.toString(), type, arguments.stream().anyMatch(Term::nullable), arguments, true, kernel);
    }
}
