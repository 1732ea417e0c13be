package dev.schemas;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Col;
import dev.schemas.expr.Input;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.function.SerializableFunction;
import dev.schemas.internal.function.UserFunction;
import dev.schemas.type.Type;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an expression of a Java function. Begin with {@link Exprs#returning}. The function may run on several threads
 * at once. It is not called for a row in which an input is null, where the result is null, nor for one that a
 * {@code when} sends another way. What it throws makes a bad row.
 */
public final class Returning<R> {
    private final Type type;
    private final UserFunction.@Nullable Encoder<R> records;
    private final boolean optional;

    /** A function of two values. */
    @FunctionalInterface
    public interface OfTwo<A, B, R> extends Serializable {
        @Nullable
        R apply(A a, B b);
    }

    /** A function of three values. */
    @FunctionalInterface
    public interface OfThree<A, B, C, R> extends Serializable {
        @Nullable
        R apply(A a, B b, C c);
    }

    Returning(Type type, UserFunction.@Nullable Encoder<R> records, boolean optional) {
        this.type = type;
        this.records = records;
        this.optional = optional;
    }

    /** Lets the function return null, and so makes the result optional. Otherwise a null makes a bad row. */
    public Returning<R> orNull() {
        return new Returning<>(type, records, true);
    }

    /** Applies a function to the values of one input. An integer arrives as a Long, and a float as a Double. */
    @SuppressWarnings("unchecked") // Each value is read as the class of its input.
    public <A> Col apply(Input<A> a, SerializableFunction<? super A, ? extends R> function) {
        return call(List.of(a), false, values -> function.apply((A) values[0]));
    }

    @SuppressWarnings("unchecked") // Each value is read as the class of its input.
    public <A, B> Col apply(Input<A> a, Input<B> b, OfTwo<? super A, ? super B, ? extends R> function) {
        return call(List.of(a, b), false, values -> function.apply((A) values[0], (B) values[1]));
    }

    @SuppressWarnings("unchecked") // Each value is read as the class of its input.
    public <A, B, C> Col apply(
            Input<A> a, Input<B> b, Input<C> c, OfThree<? super A, ? super B, ? super C, ? extends R> function) {
        return call(List.of(a, b, c), false, values -> function.apply((A) values[0], (B) values[1], (C) values[2]));
    }

    /** Applies a function to any number of inputs. Unlike the others, it is handed their nulls too. */
    public Col applyToAll(
            List<? extends Input<?>> inputs, SerializableFunction<List<@Nullable Object>, ? extends R> function) {
        return call(inputs, true, values -> function.apply(Arrays.asList(values)));
    }

    private Col call(
            List<? extends Input<?>> inputs,
            boolean takesNulls,
            SerializableFunction<@Nullable Object[], @Nullable Object> body) {
        if (inputs.isEmpty()) {
            throw new ValidationException("a function needs at least one input");
        }
        List<Class<?>> classes =
                inputs.stream().<Class<?>>map(Input::valueClass).toList();
        Node function = new Node.Literal(new UserFunction(type, records, optional, classes, takesNulls, body));
        return new Col(new Node.Call(
                Op.APPLY,
                Stream.concat(inputs.stream().map(Input::node), Stream.of(function))
                        .toList()));
    }
}
