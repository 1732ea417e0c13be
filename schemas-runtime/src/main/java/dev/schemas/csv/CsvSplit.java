package dev.schemas.csv;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.file.ReadMeter;
import dev.schemas.io.Chunk;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import java.io.IOException;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** The rows of one file or, if {@code stretch} is given, some of them. */
record CsvSplit(
        CsvFile file,
        Binding binding,
        List<CellColumn> columns,
        @Nullable Stretch stretch) implements Split {
    @Override
    public String name() {
        return file.file().path();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        context.countSkippedLines(stretch == null || stretch.line() == file.firstLine() ? file.skippedLines() : 0);
        Spellings spellings = new Spellings(file, columns);
        return new Reader(file, stretch, new BatchDecoder(file, binding, columns, spellings), spellings, context);
    }

    @Override
    public long bytes() throws IOException {
        return stretch == null ? file.file().rangedLength() : stretch.range().bytes();
    }

    @Override
    public boolean isDivisible() {
        return stretch == null && file.file().compression().isEmpty();
    }

    @Override
    public List<Split> divide(long bytes) throws IOException {
        List<Stretch> stretches = isDivisible() ? Stretch.of(file, bytes) : List.of();
        return stretches.isEmpty()
                ? List.of(this)
                : stretches.stream()
                        .<Split>map(part -> new CsvSplit(file, binding, columns, part))
                        .toList();
    }

    /** The arrays in which one thread takes a block apart. */
    private record Workbench(Rows rows, Cells cells) {}

    private static final class Reader implements SplitReader {
        private final CsvFile file;
        private final BatchDecoder decoder;
        private final Spellings spellings;
        private final TaskContext context;
        private final ReadMeter meter = new ReadMeter();
        private final BlockReader blocks;

        // Last in, first out, since what was used last is still in the cache.
        private final Deque<Block> freeBlocks = new ConcurrentLinkedDeque<>();
        private final Deque<Workbench> freeWorkbenches = new ConcurrentLinkedDeque<>();
        private boolean ended;

        Reader(CsvFile file, @Nullable Stretch stretch, BatchDecoder decoder, Spellings spellings, TaskContext context)
                throws IOException {
            this.file = file;
            this.decoder = decoder;
            this.spellings = spellings;
            this.context = context;
            this.blocks = stretch == null ? file.open(meter) : stretch.open(file);
        }

        @Override
        public @Nullable Chunk next() {
            Block block = Objects.requireNonNullElseGet(freeBlocks.poll(), Block::new);
            if (blocks.next(block)) {
                return new BlockChunk(block);
            }
            if (!ended) {
                context.countSkippedLines(blocks.skippedLastLines());
                ended = true;
            }
            return null;
        }

        @Override
        public double progress() {
            return meter.share();
        }

        @Override
        public void close() throws IOException {
            try (blocks) {
                spellings.close();
            }
        }

        private final class BlockChunk implements Chunk {
            private @Nullable Block block;
            private @Nullable Workbench workbench;
            private int nextRow;

            BlockChunk(Block block) {
                this.block = block;
            }

            @Override
            public @Nullable Batch next(Rejects rejects) {
                Block mine = block;
                if (mine == null) {
                    return null;
                }
                Workbench bench = workbench == null ? begin(mine) : workbench;
                int left = bench.rows().count() - nextRow;
                int batches = Math.max(1, (left + decoder.mostRows() - 1) / decoder.mostRows());
                int size = (left + batches - 1) / batches;
                Batch batch = size == 0 ? null : decoder.decode(bench.rows(), bench.cells(), nextRow, size, rejects);
                nextRow += size;
                if (size == left) {
                    block = null;
                    workbench = null;
                    // A block that grew for one huge row is not worth keeping.
                    if (mine.capacity() <= 8 * Math.max(Batch.TARGET_BYTES / 4, file.settings().blockBytes)) {
                        freeWorkbenches.push(bench);
                        freeBlocks.push(mine);
                    }
                }
                return batch;
            }

            private Workbench begin(Block mine) {
                Workbench bench = freeWorkbenches.poll();
                if (bench == null) {
                    Rows rows = new Rows(file.file(), file.settings());
                    bench = new Workbench(rows, new Cells(file.settings(), rows));
                }
                workbench = bench;
                bench.rows().index(mine, file.columns().size());
                context.countSkippedLines(bench.rows().skipped());
                return bench;
            }
        }
    }
}
