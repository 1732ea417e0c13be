package dev.schemas.record;

import dev.schemas.batch.Faults;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What a record held at one moment, whatever becomes of it, its arrays and its lists. It calls no constructor. */
final class Snapshot {
    private final ColumnsOut components;
    private @Nullable Failure failure;

    /** A fault that waits until the row of its value is known. */
    record Failure(
            @Nullable String value, String rule, @Nullable Throwable cause) {
        void report(int row, Faults faults) {
            faults.report(row, null, value, rule, cause);
        }
    }

    Snapshot(GeneratedCodec<?> codec, Object record, LongConsumer bytes) {
        Faults kept = (row, column, value, rule, cause) -> failure = new Failure(value, rule, cause);
        components = new ColumnsOut(codec, 1, new Skips(1, null, kept));
        codec.disassemble(new Object[] {record}, components);
        components.detach(bytes);
    }

    void copyTo(ColumnsOut out, int row, Faults faults) {
        if (failure != null) {
            failure.report(row, faults);
        }
        out.set(row, components);
    }
}
