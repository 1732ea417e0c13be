package dev.schemas.internal.job;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.batch.Rejects;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import dev.schemas.error.RawRow;
import dev.schemas.error.StorageException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.file.internal.PartitionScans;
import dev.schemas.io.Chunk;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the raw rows in one split of a reject file, each by the format and layout that it names.
 *
 * @param source what the source of a row must contain
 * @param step what its step must be, or null for any
 */
public record RejectSplit(
        Split split,
        ScanRequest request,
        String source,
        @Nullable String step) implements Split {
    @Override
    public String name() {
        return split.name();
    }

    @Override
    public SplitReader open(TaskContext context) throws IOException {
        SplitReader reader = split.open(context);
        return new SplitReader() {
            @Override
            public @Nullable Chunk next() throws IOException {
                Chunk chunk = reader.next();
                return chunk == null ? null : mending(chunk);
            }

            @Override
            public double progress() {
                return reader.progress();
            }

            @Override
            public void close() throws IOException {
                reader.close();
            }
        };
    }

    private Chunk mending(Chunk entries) {
        Map<RawRow, RawRowDecoder> decoders = new HashMap<>();
        return rejects -> {
            // An entry that is itself damaged has no row to set aside.
            Batch batch = entries.next(Rejects.THROW);
            if (batch == null) {
                return null;
            }
            List<Batch> parts = new ArrayList<>();
            int good = 0;
            for (int row = 0; row < batch.size(); row++) {
                Origin origin = batch.origins().at(row);
                int ordinal = good;
                Batch part = mend(batch, row, decoders, (within, bad) -> rejects.add(ordinal, bad.at(origin)));
                if (part != null) {
                    parts.add(new Batch(part.size(), part.columns(), Origins.of(any -> origin)));
                    good += part.size();
                }
            }
            return Batch.concat(request.rowType(), parts);
        };
    }

    private @Nullable Batch mend(Batch batch, int row, Map<RawRow, RawRowDecoder> decoders, Rejects rejects)
            throws IOException {
        Origin origin = batch.origins().at(row);
        String version = RejectColumns.VERSION.in(batch, row);
        if (!String.valueOf(RejectColumns.FORMAT_VERSION).equals(version)) {
            throw new DataException(origin + ": the reject file has version " + version
                    + ", but this release of Schemas reads version " + RejectColumns.FORMAT_VERSION);
        }
        if (!String.valueOf(RejectColumns.SOURCE.in(batch, row)).contains(source)
                || (step != null && !step.equals(RejectColumns.STEP.in(batch, row)))) {
            return null;
        }
        String text = RejectColumns.RAW.in(batch, row);
        String format = RejectColumns.FORMAT.in(batch, row);
        String layout = RejectColumns.LAYOUT.in(batch, row);
        String partition = RejectColumns.PARTITION.in(batch, row);
        if (text == null || text.isBlank() || format == null || layout == null) {
            String rule = "the entry has no raw row, format and layout to read; delete it";
            rejects.add(0, new BadRow(origin, null, null, rule, null, null));
            return null;
        }
        String rule = String.valueOf(RejectColumns.RULE.in(batch, row));
        if (text.indexOf('\uFFFD') >= 0 && rule.contains("UTF-8")) {
            String remedy = "the row was not valid UTF-8; put the right characters in the place of each U+FFFD";
            rejects.add(0, new BadRow(origin, null, null, remedy, null, new RawRow(text, format, layout, partition)));
            return null;
        }
        return decoders.computeIfAbsent(new RawRow("", format, layout, partition), form -> decoder(origin, form))
                .decode(text, rejects);
    }

    private RawRowDecoder decoder(Origin origin, RawRow form) {
        try {
            FileFormat format = new DataFile("the raw row." + form.format()).format();
            return PartitionScans.rawRows(format, origin.toString(), form, request);
        } catch (JsonProcessingException e) {
            throw new DataException(
                    origin + ": the layout or partition is not valid JSON; put back what the job wrote", e);
        } catch (IOException e) {
            throw StorageException.at(name(), e);
        }
    }
}
