package dev.schemas.internal.term;

import dev.schemas.batch.Faults;
import dev.schemas.error.Messages;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What a {@link Kernel} is given. Each argument is evaluated when it is first asked for. */
public final class Arguments {
    private final Term.Apply call;
    private final Frame frame;
    private final Faults faults;
    private final @Nullable Vector[] values;

    Arguments(Term.Apply call, Frame frame, Faults faults) {
        this.call = call;
        this.frame = frame;
        this.faults = faults;
        this.values = new Vector[call.children().size()];
    }

    /** Returns the number of rows. */
    public int size() {
        return frame.size();
    }

    /** Returns the number of arguments. */
    public int count() {
        return values.length;
    }

    /** Returns an argument in whatever form it has. */
    public Vector get(int index) {
        Vector value = values[index];
        if (value == null) {
            value = call.children().get(index).evaluate(frame, faults);
            values[index] = value;
        }
        return value;
    }

    /** Returns an argument that cannot fail the rows in which it does not matter. */
    public Vector get(int index, IntPredicate matters) {
        return call.children().get(index).evaluate(frame, (row, column, value, rule, cause) -> {
            if (matters.test(row)) {
                faults.report(row, column, value, rule, cause);
            }
        });
    }

    /** Returns an argument for some rows only. */
    public Vector get(int index, int[] rows) {
        return call.children().get(index).evaluate(frame.pick(rows), faults.through(i -> rows[i]));
    }

    /** Returns the rows in which an argument is true. */
    public int[] trueRows(int index) {
        return call.children().get(index).trueRows(frame, faults);
    }

    /** Returns the places, among some rows, at which an argument is true. */
    public int[] trueRows(int index, int[] rows) {
        return call.children().get(index).trueRows(frame.pick(rows), faults.through(i -> rows[i]));
    }

    /** Returns the mask of the rows in which any argument is null. */
    public boolean @Nullable [] nulls() {
        boolean[] nulls = null;
        for (int i = 0; i < values.length; i++) {
            nulls = Selections.either(nulls, get(i).nulls(), size());
        }
        return nulls;
    }

    /** Returns where the kernel reports bad rows. The message gains the expression, and loses a sensitive value. */
    public Faults faults() {
        return (row, column, value, rule, cause) -> {
            boolean hidden = call.isSensitive();
            String where = call.name().isEmpty() ? "" : ", in " + call;
            faults.report(
                    row,
                    column,
                    hidden && value != null ? Messages.HIDDEN : value,
                    rule + where,
                    hidden ? null : cause);
        };
    }
}
