package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.type.ListType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.DoubleBuilder;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListBuilder;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongBuilder;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Maps an array of booleans or numbers, without boxing them. */
final class PrimitiveArrayMapping extends Mapping {
    private final Scalar element;

    PrimitiveArrayMapping(Scalar element) {
        super(new ListType(element, false));
        this.element = element;
    }

    @Override
    @Nullable
    Object[] decode(Vector vector, Faults faults) {
        ListVector lists = vector.asLists();
        int[] offsets = lists.offsets();
        Vector elements = lists.elements().flat();
        @Nullable Object[] out = new Object[lists.size()];
        for (int row = 0; row < out.length; row++) {
            if (!lists.isNull(row)) {
                out[row] = elements instanceof LongVector longs
                        ? narrow(longs.values(), offsets[row], offsets[row + 1])
                        : narrow(((DoubleVector) elements).values(), offsets[row], offsets[row + 1]);
            }
        }
        return out;
    }

    @Override
    Vector encode(@Nullable Object[] values, Faults faults) {
        ListBuilder lists = (ListBuilder) VectorBuilder.of(type, values.length);
        for (Object value : values) {
            if (value == null) {
                lists.appendNull();
                continue;
            }
            if (value instanceof List<?> literal) {
                Values.append(type, lists, literal);
                continue;
            }
            if (lists.elements() instanceof LongBuilder longs) {
                append(value, longs);
            } else {
                append(value, (DoubleBuilder) lists.elements());
            }
            lists.endList();
        }
        return lists.build();
    }

    @Override
    @Nullable
    Object toField(Object value) {
        return toLogical(value);
    }

    @Override
    @Nullable
    Object fromField(@Nullable Object value) {
        return decode(encode(new @Nullable Object[] {value}, Faults.THROW), Faults.THROW)[0];
    }

    private Object narrow(long[] values, int from, int to) {
        if (element == Scalar.INT64) {
            return Arrays.copyOfRange(values, from, to);
        }
        if (element == Scalar.INT32) {
            int[] ints = new int[to - from];
            for (int i = 0; i < ints.length; i++) {
                ints[i] = (int) values[from + i];
            }
            return ints;
        }
        if (element == Scalar.INT16) {
            short[] shorts = new short[to - from];
            for (int i = 0; i < shorts.length; i++) {
                shorts[i] = (short) values[from + i];
            }
            return shorts;
        }
        boolean[] flags = new boolean[to - from];
        for (int i = 0; i < flags.length; i++) {
            flags[i] = values[from + i] != 0;
        }
        return flags;
    }

    private Object narrow(double[] values, int from, int to) {
        if (element == Scalar.FLOAT64) {
            return Arrays.copyOfRange(values, from, to);
        }
        float[] floats = new float[to - from];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = (float) values[from + i];
        }
        return floats;
    }

    private static void append(Object array, LongBuilder out) {
        if (array instanceof long[] longs) {
            for (long value : longs) {
                out.append(value);
            }
        } else if (array instanceof int[] ints) {
            for (int value : ints) {
                out.append(value);
            }
        } else if (array instanceof short[] shorts) {
            for (short value : shorts) {
                out.append(value);
            }
        } else {
            for (boolean value : (boolean[]) array) {
                out.append(value ? 1 : 0);
            }
        }
    }

    private static void append(Object array, DoubleBuilder out) {
        if (array instanceof double[] doubles) {
            for (double value : doubles) {
                out.append(value);
            }
        } else {
            for (float value : (float[]) array) {
                out.append(value);
            }
        }
    }

    @Override
    Object snapshot(Object given, LongConsumer bytes) {
        int length = Array.getLength(given);
        Object copy = Array.newInstance(given.getClass().getComponentType(), length);
        System.arraycopy(given, 0, copy, 0, length);
        bytes.accept((long) Long.BYTES * length);
        return copy;
    }
}
