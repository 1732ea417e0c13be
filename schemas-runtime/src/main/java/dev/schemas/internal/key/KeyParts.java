package dev.schemas.internal.key;

import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Vector;
import dev.schemas.vector.WideDecimalVector;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reduces key columns of any type to columns of longs and of bytes that are equal exactly when the keys are. */
final class KeyParts {
    private KeyParts() {}

    static List<Vector> of(List<Vector> keys) {
        List<Vector> parts = new ArrayList<>(keys.size());
        for (Vector key : keys) {
            add(key, parts);
        }
        return parts;
    }

    /** Returns bits that order, as signed longs, as doubles sort: NaN last, and the two zeros together. */
    static long orderedBits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }

    private static void add(Vector key, List<Vector> parts) {
        Vector column = key instanceof DictionaryVector ? key : key.flat();
        int size = column.size();
        if (column instanceof DoubleVector doubles) {
            long[] bits = new long[size];
            Arrays.setAll(bits, row -> orderedBits(doubles.get(row)));
            parts.add(new LongVector(size, bits, column.nulls()));
        } else if (column instanceof WideDecimalVector decimals) {
            parts.add(new LongVector(size, decimals.high(), column.nulls()));
            parts.add(new LongVector(size, decimals.low(), column.nulls()));
        } else if (column instanceof StructVector structs) {
            parts.add(new LongVector(size, new long[size], column.nulls()));
            structs.children().forEach(child -> add(child, parts));
        } else if (column instanceof MapVector maps) {
            parts.add(spelt(maps.entries(), true));
        } else {
            parts.add(column instanceof ListVector lists ? spelt(lists, false) : column);
        }
    }

    /** Spells each list as bytes; the entries of a map are put in a fixed order first. */
    private static BytesVector spelt(ListVector lists, boolean anyOrder) {
        List<Vector> parts =
                of(List.of(lists.elements())).stream().map(Vector::flat).toList();
        BytesBuilder out = new BytesBuilder(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            Stream<byte[]> elements = IntStream.range(lists.offsets()[row], lists.offsets()[row + 1])
                    .mapToObj(element -> spelt(parts, element));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            (anyOrder ? elements.sorted(Arrays::compare) : elements).forEachOrdered(bytes::writeBytes);
            out.append(bytes.toByteArray());
        }
        return out.build().withNulls(lists.nulls());
    }

    private static byte[] spelt(List<Vector> parts, int row) {
        int length = 0;
        for (Vector part : parts) {
            length += 9 + (part instanceof BytesVector bytes && !part.isNull(row) ? bytes.length(row) : 0);
        }
        ByteBuffer out = ByteBuffer.allocate(length);
        for (Vector part : parts) {
            if (part.isNull(row)) {
                out.put((byte) 0).putLong(0);
            } else if (part instanceof BytesVector bytes) {
                out.put((byte) 1).putLong(bytes.length(row)).put(bytes.data(), bytes.offsets()[row], bytes.length(row));
            } else {
                out.put((byte) 1).putLong(part.asLongs().get(row));
            }
        }
        return out.array();
    }
}
