package dev.schemas.examples.fixedwidth;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.bind.Binding;
import dev.schemas.file.DataFile;
import dev.schemas.file.TextLines;
import dev.schemas.io.Chunk;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one file. */
record FixedWidthSplit(DataFile file, Binding binding) implements Split {
    @Override
    public String name() {
        return file.path();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        return new Reader(new TextLines(file));
    }

    private final class Reader implements SplitReader {
        private final TextLines lines;
        private @Nullable Ruler header;

        Reader(TextLines lines) {
            this.lines = lines;
        }

        // snippet: extending-next
        @Override
        public @Nullable Chunk next() {
            Ruler ruler = header != null ? header : Ruler.read(file, lines);
            header = ruler;
            Origins origins = Origins.lines(name(), lines.number() + 1);
            List<String> block = new ArrayList<>();
            for (int size = 0; block.size() < Batch.TARGET_ROWS && size < Batch.TARGET_BYTES; ) {
                String line = lines.next();
                if (line == null) {
                    break;
                }
                block.add(line);
                size += line.length();
            }
            return block.isEmpty() ? null : Chunk.of(rejects -> decode(ruler, block, origins, rejects));
        }
        // end snippet

        @Override
        public void close() throws IOException {
            lines.close();
        }
    }

    // snippet: extending-decode
    private Batch decode(Ruler ruler, List<String> block, Origins origins, Rejects rejects) {
        List<List<String>> rows = block.stream().map(ruler::cut).toList();
        List<Vector> columns = new ArrayList<>();
        for (int column : binding.storedColumns()) {
            BytesBuilder cells = new BytesBuilder(rows.size());
            for (List<String> row : rows) {
                if (row.get(column).isEmpty()) {
                    cells.appendNull();
                } else {
                    cells.append(row.get(column));
                }
            }
            columns.add(cells.build());
        }
        return binding.apply(new Batch(rows.size(), columns, origins), new BatchFaults(origins), rejects);
    }
    // end snippet
}
