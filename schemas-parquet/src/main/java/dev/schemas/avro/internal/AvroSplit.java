package dev.schemas.avro.internal;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.file.DataFile;
import dev.schemas.io.Chunk;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.parquet.internal.layout.ReadOptions;
import dev.schemas.parquet.internal.layout.Unreadable;
import dev.schemas.vector.VectorBuilder;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** A whole container. Each chunk is a few of its blocks, still compressed. */
record AvroSplit(DataFile file, ReadOptions limits, ScanRequest request) implements Split {
    private static final int CHUNK_BYTES = 256 << 10;
    private static final int CHUNK_ROWS = 8 * Batch.TARGET_ROWS;

    @Override
    public String name() {
        return file.path();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        ContainerReader container = ContainerReader.open(file, limits);
        try {
            return new Reader(this, container, container.decoder(request));
        } catch (RuntimeException e) {
            container.close();
            throw Unreadable.at(name(), e);
        }
    }

    @Override
    public long bytes() throws IOException {
        return file.rangedLength();
    }

    private static final class Reader implements SplitReader {
        private final AvroSplit split;
        private final ContainerReader container;
        private final RowDecoder decoder;
        private long rowsBefore;

        Reader(AvroSplit split, ContainerReader container, RowDecoder decoder) {
            this.split = split;
            this.container = container;
            this.decoder = decoder;
        }

        @Override
        public @Nullable Chunk next() throws IOException {
            Deque<ContainerReader.Block> blocks = new ArrayDeque<>();
            long first = rowsBefore;
            for (long bytes = 0; bytes < CHUNK_BYTES && rowsBefore - first < CHUNK_ROWS; ) {
                ContainerReader.Block block = container.next();
                if (block == null) {
                    break;
                }
                blocks.add(block);
                bytes += block.bytes().length + 64L;
                rowsBefore += block.rows();
            }
            return blocks.isEmpty() ? null : new Blocks(this, blocks, first);
        }

        @Override
        public void close() throws IOException {
            container.close();
        }
    }

    private static final class Blocks implements Chunk {
        private final Reader reader;
        private final Deque<ContainerReader.Block> blocks;
        private Input in;
        private int rowsInBlock;
        private long rowsBefore;

        Blocks(Reader reader, Deque<ContainerReader.Block> blocks, long rowsBefore) {
            this.reader = reader;
            this.blocks = blocks;
            this.rowsBefore = rowsBefore;
            in = new Input(new byte[0], reader.split.limits);
        }

        @Override
        public @Nullable Batch next(Rejects rejects) {
            VectorBuilder rows = reader.decoder.newRows(16);
            try {
                for (long bytes = 0;
                        rows.size() < Batch.TARGET_ROWS && bytes < Batch.TARGET_BYTES && hasRow();
                        rowsInBlock--) {
                    int start = in.position();
                    reader.decoder.read(in, rows);
                    bytes += in.position() - start;
                }
            } catch (RuntimeException e) {
                throw Unreadable.at(reader.split.file + ", row " + (rowsBefore + rows.size() + 1), e);
            }
            long first = rowsBefore;
            rowsBefore += rows.size();
            return rows.size() == 0 ? null : reader.decoder.bind(rows, first, rejects);
        }

        private boolean hasRow() {
            while (rowsInBlock == 0) {
                if (!in.isAtEnd()) {
                    throw Unreadable.damaged("a block holds more than the rows that it claims");
                }
                ContainerReader.Block block = blocks.poll();
                if (block == null) {
                    return false;
                }
                in = new Input(
                        reader.container.codec().decompress(block.bytes(), reader.split.limits), reader.split.limits);
                rowsInBlock = in.claim(block.rows());
            }
            return true;
        }
    }
}
