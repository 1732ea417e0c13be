package dev.schemas.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The one binary form of a batch, for spilling and for sending between processes. Origins and position travel too,
 * and whole numbers take only the bytes that their range needs. */
public final class BatchCodec {
    private static final byte VERSION = 1;
    private static final byte FLAT = 0;
    private static final byte CONSTANT = 1;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private BatchCodec() {}

    public static byte[] encode(Batch batch) {
        Output out = new Output((int) Math.min(batch.bytes() + 8L * batch.size() + 256, 1 << 26));
        out.room(17)
                .put(VERSION)
                .putInt(batch.size())
                .putInt(batch.position().split())
                .putLong(batch.position().sequence());
        writeOrigins(batch, out);
        batch.columns().forEach(column -> write(column, out));
        // Packed numbers are read a whole word at a time.
        out.room(Long.BYTES).putLong(0);
        return Arrays.copyOf(out.buffer.array(), out.buffer.position());
    }

    /** Reads what {@link #encode} gave for a batch of this type. */
    public static Batch decode(RowType type, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        byte version = in.get();
        if (version != VERSION) {
            throw new DataException("a batch has format version " + version + ", and this release reads " + VERSION
                    + "; use one release of Schemas in all processes of a job");
        }
        int size = in.getInt();
        Position position = new Position(in.getInt(), in.getLong());
        Origins origins = readOrigins(size, in);
        List<Vector> columns = type.fields().stream()
                .map(field -> read(field.type(), size, in))
                .toList();
        return new Batch(size, columns, origins).at(position);
    }

    private static void writeOrigins(Batch batch, Output out) {
        Map<Origin, Integer> sources = new LinkedHashMap<>();
        long[] sourceOf = new long[batch.size()];
        long[] numbers = new long[batch.size()];
        Origin last = null;
        for (int row = 0; row < batch.size(); row++) {
            Origin origin = batch.origins().at(row);
            boolean same = last != null
                    && last.unit() == origin.unit()
                    && last.source().equals(origin.source());
            sourceOf[row] = same
                    ? sourceOf[row - 1]
                    : sources.computeIfAbsent(new Origin(origin.source(), origin.unit(), 0), source -> sources.size());
            numbers[row] = origin.number();
            last = origin;
        }
        out.room(4).putInt(sources.size());
        for (Origin source : sources.keySet()) {
            byte[] name = source.source().getBytes(UTF_8);
            out.room(5L + name.length)
                    .put((byte) source.unit().ordinal())
                    .putInt(name.length)
                    .put(name);
        }
        out.longs(sourceOf, sources.size() > 1 ? sourceOf.length : 0);
        out.longs(numbers, numbers.length);
    }

    private static Origins readOrigins(int size, ByteBuffer in) {
        Origin[] sources = new Origin[in.getInt()];
        for (int i = 0; i < sources.length; i++) {
            Origin.Unit unit = Origin.Unit.values()[in.get()];
            sources[i] = new Origin(new String(bytes(in, in.getInt()), UTF_8).intern(), unit, 0);
        }
        long[] sourceOf = longs(in, sources.length > 1 ? size : 0);
        long[] numbers = longs(in, size);
        return Origins.of(row -> {
            Origin source = sources[sources.length > 1 ? (int) sourceOf[row] : 0];
            return new Origin(source.source(), source.unit(), numbers[row]);
        });
    }

    private static void write(Vector column, Output out) {
        if (column instanceof ConstantVector constant) {
            out.room(1).put(CONSTANT);
            write(constant.value(), out);
            return;
        }
        Vector vector = column.flat();
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        ByteBuffer mask = out.room(2L + size).put(FLAT).put((byte) (nulls == null ? 0 : 1));
        for (int row = 0; nulls != null && row < size; row++) {
            mask.put((byte) (nulls[row] ? 1 : 0));
        }
        if (vector instanceof LongVector longs) {
            out.longs(longs.values(), size);
        } else if (vector instanceof DoubleVector doubles) {
            out.take(8L * size).asDoubleBuffer().put(doubles.values(), 0, size);
        } else if (vector instanceof WideDecimalVector decimals) {
            out.longs(decimals.high(), size);
            out.longs(decimals.low(), size);
        } else if (vector instanceof BytesVector bytes) {
            int[] offsets = bytes.offsets();
            out.lengths(offsets, size);
            out.room(offsets[size] - offsets[0]).put(bytes.data(), offsets[0], offsets[size] - offsets[0]);
        } else if (vector instanceof StructVector structs) {
            structs.children().forEach(child -> write(child, out));
        } else if (vector instanceof ListVector lists) {
            out.lengths(lists.offsets(), size);
            write(lists.elements(), out);
        } else {
            out.lengths(vector.asMaps().offsets(), size);
            write(vector.asMaps().keys(), out);
            write(vector.asMaps().values(), out);
        }
    }

    private static Vector read(Type type, int size, ByteBuffer in) {
        if (in.get() == CONSTANT) {
            return new ConstantVector(size, read(type, 1, in));
        }
        boolean[] nulls = in.get() == 0 ? null : new boolean[size];
        for (int row = 0; nulls != null && row < size; row++) {
            nulls[row] = in.get() != 0;
        }
        return switch (type.layout()) {
            case LONG -> new LongVector(size, longs(in, size), nulls);
            case DOUBLE -> {
                double[] values = new double[size];
                take(in, 8 * size).asDoubleBuffer().get(values);
                yield new DoubleVector(size, values, nulls);
            }
            case WIDE_DECIMAL -> new WideDecimalVector(size, longs(in, size), longs(in, size), nulls);
            case BYTES -> {
                int[] offsets = offsets(in, size);

                yield new BytesVector(size, bytes(in, offsets[size]), offsets, nulls);
            }
            case STRUCT ->
                new StructVector(
                        size,
                        ((RowType) type)
                                .fields().stream()
                                        .map(field -> read(field.type(), size, in))
                                        .toList(),
                        nulls);
            case LIST -> {
                int[] offsets = offsets(in, size);
                yield new ListVector(size, offsets, read(((ListType) type).element(), offsets[size], in), nulls);
            }
            case MAP -> {
                int[] offsets = offsets(in, size);
                Vector keys = read(((MapType) type).key(), offsets[size], in);
                yield new MapVector(size, offsets, keys, read(((MapType) type).value(), offsets[size], in), nulls);
            }
        };
    }

    private static byte[] bytes(ByteBuffer in, int count) {
        byte[] values = new byte[count];
        in.get(values);
        return values;
    }

    private static int[] offsets(ByteBuffer in, int count) {
        long[] lengths = longs(in, count);
        int[] offsets = new int[count + 1];
        for (int i = 0; i < count; i++) {
            offsets[i + 1] = offsets[i] + (int) lengths[i];
        }
        return offsets;
    }

    private static long[] longs(ByteBuffer in, int count) {
        long least = in.getLong();
        int width = in.get();
        long mask = width == 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * width);
        byte[] bytes = in.array();
        int at = in.arrayOffset() + in.position();
        long[] values = new long[count];
        for (int i = 0; i < count; i++, at += width) {
            values[i] = least + ((long) WORDS.get(bytes, at) & mask);
        }
        in.position(at - in.arrayOffset());
        return values;
    }

    /** Returns a view of the next bytes, and moves past them. */
    private static ByteBuffer take(ByteBuffer buffer, int length) {
        ByteBuffer view = buffer.slice(buffer.position(), length).order(ByteOrder.LITTLE_ENDIAN);
        buffer.position(buffer.position() + length);
        return view;
    }

    private static final class Output {
        private ByteBuffer buffer;

        Output(int capacity) {
            buffer = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
        }

        ByteBuffer room(long bytes) {
            if (buffer.remaining() < bytes) {
                int capacity = Math.toIntExact(buffer.position() + bytes + buffer.capacity() / 2);
                buffer = ByteBuffer.allocate(capacity)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put(buffer.flip());
            }
            return buffer;
        }

        ByteBuffer take(long bytes) {
            return BatchCodec.take(room(bytes), (int) bytes);
        }

        void lengths(int[] offsets, int count) {
            long[] lengths = new long[count];
            for (int i = 0; i < count; i++) {
                lengths[i] = (long) offsets[i + 1] - offsets[i];
            }
            longs(lengths, count);
        }

        void longs(long[] values, int count) {
            long least = count == 0 ? 0 : values[0];
            long most = least;
            for (int i = 1; i < count; i++) {
                least = Math.min(least, values[i]);
                most = Math.max(most, values[i]);
            }
            int width = Long.BYTES - Long.numberOfLeadingZeros(most - least) / Byte.SIZE;
            byte[] bytes = room(1 + 2 * Long.BYTES + (long) width * count)
                    .putLong(least)
                    .put((byte) width)
                    .array();
            int at = buffer.position();
            for (int i = 0; i < count; i++, at += width) {
                WORDS.set(bytes, at, values[i] - least);
            }
            buffer.position(at);
        }
    }
}
