package dev.schemas.parquet.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.file.FormatWriter;
import dev.schemas.io.TaskContext;
import dev.schemas.parquet.internal.layout.LittleEndian;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.SchemaReader;
import dev.schemas.parquet.internal.layout.SchemaWriter;
import dev.schemas.parquet.internal.layout.Shape;
import dev.schemas.parquet.internal.layout.WriteOptions;
import dev.schemas.parquet.internal.layout.WrittenTypes;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.function.Supplier;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * Writes one file. Batches are gathered into stripes of a page or so for each column. The job's threads encode and
 * compress the columns of one stripe while the next one arrives, so a row group is held only in its compressed form.
 */
public final class ParquetWriter implements FormatWriter<ParquetWriter.Prepared> {
    private static final byte[] MAGIC = "PAR1".getBytes(UTF_8);
    private static final int STRIPE_ROWS = 32_768;

    /** parquet-java distrusts the statistics of a writer whose name it cannot parse. */
    private static final String CREATED_BY = "dev.schemas version "
            + ResourceBundle.getBundle("dev.schemas.parquet.internal.write.build", Locale.ROOT)
                    .getString("version") + " (build release)";

    /** A batch, and its columns as Parquet lays them out. */
    public static final class Prepared {
        private final Batch batch;
        private final List<Piece> pieces;
        private final long bytes;

        private Prepared(Batch batch, List<Piece> pieces) {
            this.batch = batch;
            this.pieces = pieces;
            bytes = pieces.stream().mapToLong(Piece::heapBytes).sum();
        }
    }

    private final CountingOutput out;
    private final RowType rowType;
    private final WriteOptions options;
    private final TaskContext context;
    private final List<SchemaElement> schema;
    private final Shape.Struct root;
    private final PagePacker packer;
    private final long rowGroupLimit;
    private final long stripeLimit;

    private final List<RowGroup> rowGroups = new ArrayList<>();
    private final List<OffsetIndex> indexes = new ArrayList<>();
    private final Deque<Supplier<Long>> encoding = new ArrayDeque<>();
    private List<ColumnWriter> columns = List.of();
    private List<Prepared> stripe = new ArrayList<>();
    private int stripeRows;
    private long stripeBytes;
    private int groupRows;
    /** What the columns held when their encoding was last waited for, and the stripe that they have been given since. */
    private long encodedBytes;

    private long encodingBytes;
    private long reserved;

    public ParquetWriter(OutputStream out, RowType rowType, WriteOptions options, TaskContext context)
            throws IOException {
        this.out = new CountingOutput(out, 0);
        this.rowType = rowType;
        this.options = options;
        this.context = context;
        schema = SchemaWriter.write(rowType, options);
        root = SchemaReader.read(schema, ReadOptions.UNLIMITED);
        packer = new PagePacker(options.codec());
        long budget = context.memory().limit();
        rowGroupLimit = Math.min(options.rowGroupBytes(), Math.max(1 << 20, budget / 4));
        stripeLimit = Math.min(
                Math.min(rowGroupLimit, Math.max(1 << 20, budget / 16)), Math.max(4 << 20, (long) schema.size() << 17));
        this.out.write(MAGIC);
    }

    @Override
    public Prepared prepare(Batch batch) {
        return new Prepared(batch, Shredder.shred(root, rowType, batch));
    }

    @Override
    public void append(Prepared prepared) throws IOException {
        Batch batch = prepared.batch;
        for (int from = 0; from < batch.size(); ) {
            int rows = Math.min(batch.size() - from, options.rowGroupRows() - groupRows);
            add(rows == batch.size() ? prepared : prepare(batch.slice(from, from + rows)));
            from += rows;
        }
    }

    @Override
    public void finish() throws IOException {
        endRowGroup();
        Iterator<OffsetIndex> index = indexes.iterator();
        long rows = 0;
        for (RowGroup group : rowGroups) {
            rows += group.num_rows;
            for (ColumnChunk column : group.columns) {
                column.setOffset_index_offset(out.position());
                Util.writeOffsetIndex(index.next(), out);
                column.setOffset_index_length((int) (out.position() - column.offset_index_offset));
            }
        }
        FileMetaData footer = new FileMetaData(1, schema, rows, rowGroups)
                .setCreated_by(CREATED_BY)
                // Hive fails on the newer order for floating-point columns.
                .setColumn_orders(
                        Collections.nCopies(root.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        footer.addToKey_value_metadata(new KeyValue("writer.date.proleptic").setValue("true"));
        WrittenTypes.describe(rowType, root)
                .ifPresent(types -> footer.addToKey_value_metadata(new KeyValue(WrittenTypes.KEY).setValue(types)));
        long start = out.position();
        Util.writeFileMetaData(footer, out);
        out.write(LittleEndian.view(new byte[8], 0, 8)
                .putInt(Math.toIntExact(out.position() - start))
                .put(MAGIC)
                .array());
    }

    @Override
    public long pendingBytes() {
        // Rows that are not encoded yet usually shrink to about a third.
        return encodedBytes + (encodingBytes + stripeBytes) / 3;
    }

    @Override
    public void release() {
        context.memory().release(reserved);
        reserved = 0;
    }

    private void add(Prepared prepared) throws IOException {
        stripe.add(prepared);
        stripeRows += prepared.batch.size();
        stripeBytes += prepared.bytes;
        groupRows += prepared.batch.size();
        if (stripeRows >= STRIPE_ROWS || stripeBytes >= stripeLimit) {
            encodeStripe();
        }
        if (groupRows == options.rowGroupRows() || encodedBytes >= rowGroupLimit || !reserve()) {
            endRowGroup();
        }
    }

    /** Tells whether what is held may stay. A stripe's worth always may, or row groups would become tiny. */
    private boolean reserve() {
        long held = encodedBytes + encodingBytes + stripeBytes;
        if (held > reserved && context.memory().tryReserve(held - reserved)) {
            reserved = held;
        }
        return held - reserved < stripeLimit;
    }

    private void encodeStripe() {
        awaitEncoding();
        if (columns.isEmpty()) {
            columns = root.leaves().stream()
                    .map(leaf -> new ColumnWriter(leaf, packer))
                    .toList();
        }
        List<ColumnWriter> heaviestFirst = new ArrayList<>(columns);
        heaviestFirst.sort(Comparator.comparingLong(ColumnWriter::plainBytes).reversed());
        for (ColumnWriter column : heaviestFirst) {
            List<Piece> pieces =
                    stripe.stream().map(part -> part.pieces.get(column.index())).toList();
            encoding.push(context.fork(() -> column.add(pieces)));
        }
        encodingBytes = stripeBytes;
        stripe = new ArrayList<>();
        stripeRows = 0;
        stripeBytes = 0;
    }

    /** Goes from the last fork to the first, so that this thread does the work that no other has begun. */
    private void awaitEncoding() {
        encodedBytes = 0;
        encodingBytes = 0;
        while (!encoding.isEmpty()) {
            encodedBytes += encoding.pop().get();
        }
    }

    private void endRowGroup() throws IOException {
        if (groupRows == 0) {
            return;
        }
        if (!stripe.isEmpty()) {
            encodeStripe();
        }
        awaitEncoding();
        columns.forEach(column -> encoding.push(context.fork(column::finish)));
        awaitEncoding();
        RowGroup group = new RowGroup(new ArrayList<>(), 0, groupRows).setFile_offset(out.position());
        for (ColumnWriter column : columns) {
            OffsetIndex index = new OffsetIndex(new ArrayList<>());
            ColumnMetaData written = column.writeTo(out, index);
            indexes.add(index);
            group.addToColumns(new ColumnChunk(0).setMeta_data(written));
            group.total_byte_size += written.total_uncompressed_size;
        }
        rowGroups.add(group.setTotal_compressed_size(out.position() - group.file_offset));
        columns = List.of();
        groupRows = 0;
        encodedBytes = 0;
        release();
    }
}
