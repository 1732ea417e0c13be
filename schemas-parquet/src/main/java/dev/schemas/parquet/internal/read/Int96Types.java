package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.Physical;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.type.TimeType;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Chooses a type for INT96 timestamps when there is no schema. They hold nanoseconds in any year, which none of our
 * types does, so the first rows decide between nanoseconds and the longer range of microseconds.
 */
final class Int96Types {
    private static final int SAMPLE_ROWS = 20_000;

    interface Sampler {
        Optional<Vector> firstValues(Shape.Leaf leaf, int rows) throws IOException;
    }

    private final TimeType.Kind kind;
    private final Sampler sampler;

    private Int96Types(TimeType.Kind kind, Sampler sampler) {
        this.kind = kind;
        this.sampler = sampler;
    }

    static Shape.Struct settle(Shape.Struct root, String writer, Sampler sampler) throws IOException {
        // Impala stores the clock time that it was given; Hive and Spark convert it to UTC.
        TimeType.Kind kind = writer.startsWith("impala") ? TimeType.Kind.DATE_TIME : TimeType.Kind.INSTANT;
        return root.withChildren(new Int96Types(kind, sampler).settle(root.children()));
    }

    private List<Shape> settle(List<Shape> shapes) throws IOException {
        List<Shape> settled = new ArrayList<>();
        for (Shape shape : shapes) {
            if (shape instanceof Shape.Struct struct) {
                settled.add(struct.withChildren(settle(struct.children())));
            } else if (shape instanceof Shape.Repeated repeated) {
                settled.add(repeated.withMembers(settle(repeated.members())));
            } else if (shape instanceof Shape.Leaf leaf && leaf.storedAs().physical() == Physical.INT96) {
                boolean nanos = sampler.firstValues(leaf, SAMPLE_ROWS)
                        .filter(Int96Types::hasNanos)
                        .isPresent();
                settled.add(leaf.withType(new TimeType(kind, nanos ? 9 : 6)));
            } else {
                settled.add(shape);
            }
        }
        return settled;
    }

    private static boolean hasNanos(Vector values) {
        BytesVector bytes = values.asBytes();
        return IntStream.range(0, bytes.size())
                .anyMatch(row ->
                        !bytes.isNull(row) && LittleEndian.getLong(bytes.data(), bytes.offsets()[row]) % 1000 != 0);
    }
}
