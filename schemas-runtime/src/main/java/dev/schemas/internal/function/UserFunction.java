package dev.schemas.internal.function;

import dev.schemas.batch.EachValue;
import dev.schemas.batch.Faults;
import dev.schemas.expr.Op;
import dev.schemas.function.SerializableFunction;
import dev.schemas.internal.term.Arguments;
import dev.schemas.internal.term.JavaValues;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A user's function of the values of some expressions. It is called once for each row that needs its result.
 *
 * @param records takes the results apart, if they are records
 * @param optional whether it may return null
 * @param inputs the class in which it takes each value
 * @param takesNulls whether it is called with a null; if not, the result is null there
 */
public record UserFunction(
        Type result,
        @Nullable Encoder<?> records,
        boolean optional,
        List<Class<?>> inputs,
        boolean takesNulls,
        SerializableFunction<@Nullable Object[], @Nullable Object> body)
        implements Serializable {

    /** Gives the columns of records, having checked their constraints. */
    @FunctionalInterface
    public interface Encoder<R> extends Serializable {
        List<Vector> encode(List<R> records, Faults faults);
    }

    /** Takes the inputs and then the function. */
    static Term resolve(Invocation call) {
        UserFunction function = call.literal(call.count() - 1, UserFunction.class);
        return function.term(
                IntStream.range(0, call.count() - 1).mapToObj(call::term).toList());
    }

    private Term term(List<Term> arguments) {
        List<JavaValues<?>> readers = IntStream.range(0, arguments.size())
                .<JavaValues<?>>mapToObj(i -> new JavaValues<>(arguments.get(i), inputs.get(i)))
                .toList();
        boolean secret = arguments.stream()
                .anyMatch(
                        term -> term.isSensitive() || term.type().anyField(field -> field.has(Trait.Sensitive.class)));
        boolean nullable = optional || (!takesNulls && arguments.stream().anyMatch(Term::nullable));
        return new Term.Apply(Op.APPLY.toString(), result, nullable, arguments, true, in -> {
            @Nullable Object[] results = call(in, readers, secret);
            return records != null
                    ? structs(records, results, in.faults())
                    : EachValue.build(
                            result,
                            in.size(),
                            null,
                            in.faults(),
                            (row, out) -> Values.append(result, out, results[row]));
        });
    }

    private @Nullable Object[] call(Arguments in, List<JavaValues<?>> readers, boolean secret) {
        // A row that has failed holds an arbitrary value, which the function must not see.
        boolean[] skipped = new boolean[in.size()];
        List<Vector> columns = IntStream.range(0, in.count())
                .mapToObj(i -> in.get(i, row -> {
                    skipped[row] = true;
                    return true;
                }))
                .toList();
        @Nullable Object[] results = new Object[in.size()];
        for (int row = 0; row < results.length; row++) {
            @Nullable Object[] values = new Object[columns.size()];
            for (int i = 0; i < values.length && !skipped[row]; i++) {
                values[i] = readers.get(i).get(columns.get(i), row);
                skipped[row] = values[i] == null && !takesNulls;
            }
            try {
                results[row] = skipped[row] ? null : body.apply(values);
                if (results[row] == null && !skipped[row] && !optional) {
                    in.faults()
                            .report(row, null, "the function returned null; allow that with returning(...).orNull()");
                }
            } catch (RuntimeException e) {
                in.faults()
                        .report(
                                row,
                                null,
                                null,
                                "the function threw " + (secret ? e.getClass().getName() : e),
                                secret ? null : e);
            }
        }
        return results;
    }

    @SuppressWarnings("unchecked") // The function was declared to return the schema's records.
    private static <R> Vector structs(Encoder<R> encoder, @Nullable Object[] results, Faults faults) {
        int[] rows = IntStream.range(0, results.length)
                .filter(row -> results[row] != null)
                .toArray();
        List<R> present = Arrays.stream(rows).mapToObj(row -> (R) results[row]).toList();
        int[] picks = new int[results.length];
        Arrays.fill(picks, -1);
        for (int i = 0; i < rows.length; i++) {
            picks[rows[i]] = i;
        }
        return new StructVector(rows.length, encoder.encode(present, faults.through(i -> rows[i])), null)
                .gather(picks, picks.length);
    }

    @Override
    public String toString() {
        return "a function";
    }
}
