package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.function.LongConsumer;

/** Converts between records and the columns of their row type. Generated for each record; safe on any thread. */
public interface RecordCodec<T> {
    /**
     * Builds one record for each row, from columns that are bound to the record's row type. A row whose constructor
     * throws is reported, and null in the result.
     */
    List<T> decode(List<Vector> columns, int size, Faults faults);

    /** Takes records apart. A null record, or one with a value that does not fit, is reported; its row holds anything. */
    List<Vector> encode(List<? extends T> records, Faults faults);

    /**
     * Returns what {@link #encode} takes in a record's place, and which stays as it is when the record, or an array or a list
     * in it, is changed. {@code bytes} is told about how much the parts that vary in size hold.
     */
    Object snapshot(T record, LongConsumer bytes);

    /** Tells whether hand-written code, in this record or one nested in it, checks or changes values on construction. */
    boolean hasConstructorLogic();
}
