package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.vector.Vector;
import java.util.List;

/** Converts between records and the columns of their row type. Generated for each record; safe on any thread. */
public interface RecordCodec<T> {
    /**
     * Builds one record for each row, from columns that are bound to the record's row type. A row whose constructor
     * throws is reported, and null in the result.
     */
    List<T> decode(List<Vector> columns, int size, Faults faults);

    /** Takes records apart. A null record, or one with a value that does not fit, is reported; its row holds anything. */
    List<Vector> encode(List<? extends T> records, Faults faults);

    /** Tells whether hand-written code, in this record or one nested in it, checks or changes values on construction. */
    boolean hasConstructorLogic();
}
