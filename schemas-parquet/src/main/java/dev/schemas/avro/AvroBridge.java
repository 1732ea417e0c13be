package dev.schemas.avro;

import dev.schemas.avro.internal.AvroSchemas;
import dev.schemas.avro.internal.GenericRecords;
import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.record.RecordSchema;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/**
 * Converts between a {@code @Schema} record and Avro's {@link GenericRecord}, for code that uses Avro or parquet-avro.
 * A whole list converts much faster than its records one by one. Safe on any thread.
 */
public final class AvroBridge<T> {
    private final RecordSchema<T> records;
    private final Schema schema;
    private final GenericRecords generic;

    AvroBridge(RecordSchema<T> records) {
        this.records = records;
        schema = AvroSchemas.of(records.table().name(), records.table());
        generic = new GenericRecords(records.rowType(), schema);
    }

    /** Returns the Avro schema of the record. */
    public Schema schema() {
        return schema;
    }

    /**
     * Returns a record of {@link #schema}. Logical types hold their underlying values, such as an int for a date,
     * which Avro writes with any data model.
     *
     * @throws dev.schemas.error.DataException if a value does not fit its field
     */
    public GenericRecord toGeneric(T record) {
        return toGeneric(List.of(record)).get(0);
    }

    /** Converts a list of records, in order. */
    public List<GenericRecord> toGeneric(List<? extends T> list) {
        List<GenericRecord> converted = new ArrayList<>(list.size());
        for (int from = 0; from < list.size(); from += Batch.TARGET_ROWS) {
            List<? extends T> part = list.subList(from, Math.min(list.size(), from + Batch.TARGET_ROWS));
            Origins origins = Origins.rows(records.table().name(), from + 1L);
            BatchFaults faults = new BatchFaults(origins);
            List<Vector> columns = records.codec().encode(part, faults);
            faults.sendTo(Rejects.THROW);
            converted.addAll(generic.fromBatch(new Batch(part.size(), columns, origins)));
        }
        return converted;
    }

    /**
     * Reads a generic record of any schema as a file's row is read: by name, with defaults, widening and checks.
     *
     * @throws dev.schemas.error.ValidationException if its schema cannot supply the fields
     * @throws dev.schemas.error.DataException if a value does not fit its field
     */
    public T fromGeneric(GenericRecord record) {
        return fromGeneric(List.of(record)).get(0);
    }

    /** Reads a list of generic records, in order. Their schemas may differ. */
    public List<T> fromGeneric(List<? extends GenericRecord> list) {
        List<T> converted = new ArrayList<>(list.size());
        while (converted.size() < list.size()) {
            Batch batch = generic.toBatch(list, converted.size());
            BatchFaults faults = new BatchFaults(batch.origins());
            converted.addAll(records.codec().decode(batch.columns(), batch.size(), faults));
            faults.sendTo(Rejects.THROW);
        }
        return converted;
    }
}
