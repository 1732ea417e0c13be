package dev.schemas.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;
import dev.schemas.file.FileRange;
import dev.schemas.file.ReadMeter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads an input as blocks of whole rows. Damage is thrown only after the rows before it have been handed out. */
final class BlockReader implements Closeable {
    private static final int FIRST_BUFFER = 4096;

    private final Input input;
    private final Settings settings;
    private final LongConsumer skipped;
    private final ReadMeter meter = new ReadMeter();
    private final InputStream in;
    private byte[] buffer;
    private int limit;
    private boolean ended;
    private boolean done;
    private @Nullable Cutter cutter;
    private @Nullable SchemasException failure;
    private long rows;
    private long lastLine;

    /** How many bytes of text come before the buffer. */
    private long dropped;

    /** Opens an input, or a stretch of it. Blank lines are counted to {@code skipped}. */
    BlockReader(Input input, Settings settings, @Nullable Stretch stretch, LongConsumer skipped) throws IOException {
        this.input = input;
        this.settings = settings;
        this.skipped = skipped;
        this.buffer = new byte[Math.min(FIRST_BUFFER, settings.blockBytes)];
        this.in =
                stretch == null ? input.open(settings, meter) : stretch.range().open();
        if (stretch != null) {
            cutter = new LineCutter(skipped);
            cutter.line = stretch.line();
            rows = stretch.rowsBefore();
        }
    }

    /** Tells, after the first block, whether each line is a row. */
    boolean isByLine() {
        return cutter instanceof LineCutter;
    }

    /** Returns the lines of a whole text that the blocks so far do not hold, or null if there are none. */
    @Nullable
    Stretch rest(FileRange text) {
        return done || cutter == null
                ? null
                : new Stretch(text.between(text.from() + dropped, text.to()), cutter.line, rows);
    }

    /** Returns a block of at least one row, or null at the end. */
    @Nullable
    Block next() {
        Block block = new Block(input.name(), rows + 1, lastLine);
        while (block.count() == 0 && !done) {
            IOException broken = fill();
            Cutter chosen = cutter != null ? cutter : choose();
            cutter = chosen;
            try {
                chosen.cut(buffer, limit, ended, block);
                checkSizes(chosen, block);
                failure = broken == null ? null : input.explain(chosen.line, broken);
            } catch (DataException damage) {
                failure = damage;
            }
            done = ended || failure != null;
            block.hold(buffer);
            if (!done) {
                keepRest(chosen);
            }
        }
        if (block.count() > 0) {
            rows += block.count();
            lastLine = block.line(block.count() - 1);
            return block;
        }
        if (failure != null) {
            throw failure;
        }
        return null;
    }

    double progress() {
        return meter.share();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    /** Fills the buffer, which starts small for the sake of small files, and returns what went wrong. */
    private @Nullable IOException fill() {
        try {
            while (!ended && (limit < buffer.length || buffer.length < settings.blockBytes)) {
                if (limit == buffer.length) {
                    buffer = Arrays.copyOf(buffer, Math.min(8 * limit, settings.blockBytes));
                }
                int count = in.read(buffer, limit, buffer.length - limit);
                ended = count < 0;
                limit += Math.max(0, count);
            }
            return null;
        } catch (IOException e) {
            return e;
        }
    }

    private void keepRest(Cutter chosen) {
        int rest = limit - chosen.rowStart;
        byte[] next = new byte[(int) Math.max(settings.blockBytes, Math.min(2L * rest, settings.maxRowBytes + 8L))];
        System.arraycopy(buffer, chosen.rowStart, next, 0, rest);
        dropped += chosen.rowStart;
        buffer = next;
        limit = rest;
        chosen.shift();
    }

    private void checkSizes(Cutter chosen, Block block) {
        for (int row = 0; limit > settings.maxRowBytes && row < block.count(); row++) {
            if (block.end(row) - block.start(row) > settings.maxRowBytes) {
                long line = block.line(row);
                block.truncate(row);
                throw tooLong(line);
            }
        }
        if (chosen.position - chosen.rowStart > settings.maxRowBytes) {
            throw tooLong(chosen.rowLine());
        }
    }

    private DataException tooLong(long line) {
        return new DataException(
                input.name() + ":" + line + ": the row that starts here is longer than " + settings.maxRowBytes
                        + " bytes; look for a bracket that is not closed, or raise the limit with maxRowBytes");
    }

    /** Both cutters read sound lines alike, but only that of lines gets past a damaged one. */
    private Cutter choose() {
        int start = 0;
        while (start < limit && Cutter.isSpace(buffer[start])) {
            start++;
        }
        int end = LineCutter.lineEnd(buffer, start, limit);
        boolean lines;
        if (start < limit && buffer[start] == '[') {
            lines = false;
        } else if (settings.form == Settings.Form.LINES) {
            lines = !new String(buffer, start, end - start, UTF_8).strip().equals("{");
        } else {
            lines = end < limit && buffer[start] == '{' && isOneValue(start, end);
        }
        return lines ? new LineCutter(skipped) : new BracketCutter(input.name());
    }

    private boolean isOneValue(int from, int to) {
        try (JsonParser parser = settings.newFactory().createParser(buffer, from, to - from)) {
            parser.nextToken();
            return parser.skipChildren().nextToken() == null;
        } catch (JsonProcessingException goesOn) {
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
