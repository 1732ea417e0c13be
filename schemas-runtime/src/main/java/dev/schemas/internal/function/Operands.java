package dev.schemas.internal.function;

import static java.util.Objects.requireNonNull;

import dev.schemas.batch.Distinctly;
import dev.schemas.batch.EachValue;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.internal.term.Kernel;
import dev.schemas.internal.term.Term;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a function that is null where any of them is. A constant is not expanded, and if only the first
 * argument varies, a dictionary is worked on once for each entry. The loops here never visit a null.
 */
final class Operands {
    private final Vector[] values;
    /** For each argument, all ones if it has a value for each row and zero if it has one for all. */
    private final int[] rowMasks;

    private final int size;
    private final boolean @Nullable [] nulls;
    private final Faults faults;

    /** Computes a column, usually by handing one of the loops a function of the row. */
    @FunctionalInterface
    interface Body extends Serializable {
        Vector apply(Operands in);
    }

    /** Writes the text of one row, or throws {@link Misfit}. */
    @FunctionalInterface
    interface Writer {
        void write(int row, TextBuffer out);
    }

    private Operands(Vector first, Vector[] values, int[] rowMasks, boolean @Nullable [] nulls, Faults faults) {
        this.values = values.clone();
        this.values[0] = first;
        this.rowMasks = rowMasks;
        this.size = first.size();
        this.nulls = nulls;
        this.faults = faults;
    }

    /** Returns a function that cannot fail. */
    static Term total(Object name, Type type, List<Term> arguments, Body body) {
        return Term.total(name, type, arguments, kernel(body));
    }

    /** Returns a function that may find bad rows. */
    static Term partial(Object name, Type type, List<Term> arguments, Body body) {
        return Term.partial(name, type, arguments, kernel(body));
    }

    static Kernel kernel(Body body) {
        return in -> {
            Vector[] values = new Vector[in.count()];
            int[] rowMasks = new int[in.count()];
            rowMasks[0] = -1;
            Vector first = in.get(0);
            boolean onlyFirstVaries = true;
            for (int i = 1; i < values.length; i++) {
                if (in.get(i) instanceof ConstantVector constant && !constant.isNull(0)) {
                    values[i] = constant.value();
                } else {
                    values[i] = in.get(i).flat();
                    rowMasks[i] = -1;
                    onlyFirstVaries = false;
                }
            }
            return onlyFirstVaries
                    ? Distinctly.apply(
                            first,
                            in.faults(),
                            (flat, faults) -> body.apply(new Operands(flat, values, rowMasks, flat.nulls(), faults)))
                    : body.apply(new Operands(first.flat(), values, rowMasks, in.nulls(), in.faults()));
        };
    }

    int count() {
        return values.length;
    }

    long number(int argument, int row) {
        return ((LongVector) values[argument]).get(row & rowMasks[argument]);
    }

    double real(int argument, int row) {
        return ((DoubleVector) values[argument]).get(row & rowMasks[argument]);
    }

    BigDecimal decimal(DecimalType type, int argument, int row) {
        return Decimals.get(type, values[argument], row & rowMasks[argument]);
    }

    Object object(Type type, int argument, int row) {
        return requireNonNull(Values.get(type, values[argument], row & rowMasks[argument]));
    }

    byte[] data(int argument) {
        return ((BytesVector) values[argument]).data();
    }

    /** Returns where a text begins in {@link #data}. */
    int from(int argument, int row) {
        return ((BytesVector) values[argument]).offsets()[row & rowMasks[argument]];
    }

    /** Returns where a text ends in {@link #data}. */
    int to(int argument, int row) {
        return ((BytesVector) values[argument]).offsets()[(row & rowMasks[argument]) + 1];
    }

    int codePoints(int argument, int row) {
        return ((BytesVector) values[argument]).codePoints(row & rowMasks[argument]);
    }

    String string(int argument, int row) {
        return ((BytesVector) values[argument]).string(row & rowMasks[argument]);
    }

    /** Gives, for each row, what a text stands for; {@code meaning} is asked once for each distinct text. */
    <R> IntFunction<R> meanings(int argument, Function<String, R> meaning) {
        if (rowMasks[argument] == 0) {
            List<R> only = new ArrayList<>(1);
            return row -> {
                if (only.isEmpty()) {
                    only.add(meaning.apply(string(argument, row)));
                }
                return only.get(0);
            };
        }
        Map<String, R> known = new HashMap<>();
        return row -> known.computeIfAbsent(string(argument, row), meaning);
    }

    /** Builds a column of longs. A misfit, or an overflow in exact or calendar arithmetic, makes a bad row. */
    Vector longs(IntToLongFunction function) {
        long[] out = new long[size];
        for (int row = 0; row < size; row++) {
            try {
                out[row] = nulls != null && nulls[row] ? 0 : function.applyAsLong(row);
            } catch (Misfit misfit) {
                faults.report(row, misfit);
            } catch (ArithmeticException | DateTimeException overflow) {
                faults.report(row, null, "the result is outside the range of its type");
            }
        }
        return new LongVector(size, out, nulls);
    }

    /**
     * Returns a costly function of each row's key, which must not fail on any number between two keys. Where the keys lie
     * close together, as days do, it is computed once for each.
     */
    IntToLongFunction tabulated(IntToLongFunction keyOf, LongUnaryOperator function) {
        long[] keys = new long[size];
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                keys[row] = keyOf.applyAsLong(row);
                min = Math.min(min, keys[row]);
                max = Math.max(max, keys[row]);
            }
        }
        if (min > max || Long.compareUnsigned(max - min, size) >= 0) {
            return row -> function.applyAsLong(keys[row]);
        }
        long first = min;
        long[] results = LongStream.rangeClosed(min, max).map(function).toArray();
        return row -> results[(int) (keys[row] - first)];
    }

    Vector booleans(IntPredicate test) {
        return longs(row -> test.test(row) ? 1 : 0);
    }

    Vector doubles(IntToDoubleFunction function) {
        double[] out = new double[size];
        for (int row = 0; row < size; row++) {
            out[row] = nulls != null && nulls[row] ? 0 : function.applyAsDouble(row);
        }
        return new DoubleVector(size, out, nulls);
    }

    Vector texts(Writer writer) {
        TextBuffer buffer = new TextBuffer();
        return build(Scalar.TEXT, (row, out) -> {
            buffer.clear();
            writer.write(row, buffer);
            buffer.appendTo((BytesBuilder) out);
        });
    }

    Vector build(Type type, EachValue.Appender appender) {
        return EachValue.build(type, size, nulls, faults, appender);
    }
}
