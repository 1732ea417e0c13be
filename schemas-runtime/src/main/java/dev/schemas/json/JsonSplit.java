package dev.schemas.json;

import dev.schemas.io.Chunk;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one input or, if {@code stretch} is given, some of them. */
record JsonSplit(
        Input input,
        Settings settings,
        RowType spelt,
        ScanRequest request,
        @Nullable Stretch stretch) implements Split {
    /** Compares a request with the keys of an input's first rows. */
    static Scan plan(Input input, Settings settings, ScanRequest request) throws IOException {
        BatchDecoder.check(input.name(), settings, request);
        KeySurvey survey = KeySurvey.of(input, settings, request.rowType());
        survey.requirePresent(input.name());
        return new Scan(
                List.of(new JsonSplit(input, settings, survey.spelt(), request, null)),
                survey.ignoredKeys(),
                survey.absentFields());
    }

    @Override
    public String name() {
        return input.name();
    }

    @Override
    public long bytes() throws IOException {
        return stretch != null
                ? stretch.range().bytes()
                : input instanceof Input.File file ? file.file().rangedLength() : -1;
    }

    @Override
    public boolean isDivisible() {
        return stretch == null
                && input instanceof Input.File file
                && file.file().compression().isEmpty();
    }

    @Override
    public List<Split> divide(long bytes) throws IOException {
        List<Stretch> stretches = isDivisible() ? Stretch.of((Input.File) input, settings, bytes) : List.of();
        return stretches.isEmpty()
                ? List.of(this)
                : stretches.stream()
                        .<Split>map(part -> new JsonSplit(input, settings, spelt, request, part))
                        .toList();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        BatchDecoder decoder = new BatchDecoder(name(), settings, spelt, request, null);
        BlockReader blocks = new BlockReader(input, settings, stretch, context::countSkippedLines);
        return new SplitReader() {
            @Override
            public @Nullable Chunk next() {
                Block block = blocks.next();
                return block == null ? null : decoder.chunkOf(block);
            }

            @Override
            public double progress() {
                return blocks.progress();
            }

            @Override
            public void close() throws IOException {
                blocks.close();
            }
        };
    }
}
