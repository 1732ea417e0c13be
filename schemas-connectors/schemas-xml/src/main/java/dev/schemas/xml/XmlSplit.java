package dev.schemas.xml;

import dev.schemas.file.DataFile;
import dev.schemas.file.ReadMeter;
import dev.schemas.io.Chunk;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one file. */
record XmlSplit(DataFile file, XmlFormat format, Selector selector, ScanRequest request) implements Split {
    @Override
    public String name() {
        return file.path();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        RowDecoder decoder = new RowDecoder(name(), format.settings(), request);
        ReadMeter meter = new ReadMeter();
        RowReader rows = format.open(file, selector, meter, RowDecoder.hasSecrets(request.rowType()));
        return new SplitReader() {
            @Override
            public @Nullable Chunk next() {
                Nodes block = rows.next(Long.MAX_VALUE);
                return block == null ? null : Chunk.of(rejects -> decoder.decode(block, rejects));
            }

            @Override
            public double progress() {
                return meter.share();
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }
}
