package dev.schemas.file.internal;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.RawRow;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.RawRowDecoder;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the files of a listing, with the fields that their folders' names hold. */
public final class PartitionScans {
    private final Listing listing;
    private final ScanRequest request;
    private final Map<String, @Nullable String> speltOut;

    public PartitionScans(Listing listing, ScanRequest request) {
        this.listing = listing;
        this.request = request;
        this.speltOut = listing.speltOut();
    }

    /** Finds a file's format. It is not asked for a file that is pruned. */
    @FunctionalInterface
    public interface Formats {
        FileFormat of(DataFile file) throws IOException;
    }

    /** Plans one file. One whose partition the hints rule out is not opened. */
    public Scan plan(DataFile file, Formats formats) throws IOException {
        Map<String, @Nullable String> folders = new LinkedHashMap<>();
        for (String key : speltOut.keySet()) {
            if (supplies(key, file, formats)) {
                folders.put(key, speltOut.get(key));
            }
        }
        folders.putAll(listing.partitionsOf(file.path()));
        return plan(file, folders, formats);
    }

    /** Tells whether the hints rule out a partition, which {@code name} stands for in messages. */
    public boolean rulesOut(String name, Map<String, @Nullable String> partition) {
        return PartitionValues.of(name, partition, request).ruleOut(request.hints());
    }

    /** Plans a file of a known partition, wherever it lies. */
    public Scan plan(DataFile file, Map<String, @Nullable String> folders, Formats formats) throws IOException {
        if (folders.isEmpty()) {
            return formats.of(file).plan(file, request);
        }
        PartitionValues values = PartitionValues.of(file.path(), folders, request);
        if (values.ruleOut(request.hints())) {
            return new Scan(List.of(), List.of(), List.of());
        }
        Scan scan = formats.of(file).plan(file, values.rest());
        return new Scan(
                scan.splits().stream().map(values::addTo).toList(),
                Stream.concat(scan.ignoredColumns().stream(), values.ignoredKeys().stream())
                        .toList(),
                scan.absentFields());
    }

    /** Returns the decoder of raw rows like {@code form}, which also fills the fields that their folders did. */
    public static RawRowDecoder rawRows(FileFormat format, String source, RawRow form, ScanRequest request)
            throws IOException {
        if (form.partition() == null) {
            return format.rawRows(source, form.layout(), request);
        }
        Map<String, @Nullable String> folders =
                new ObjectMapper().readerForMapOf(String.class).readValue(form.partition());
        PartitionValues values = PartitionValues.of(source, folders, request);
        RawRowDecoder decoder = format.rawRows(source, form.layout(), values.rest());
        return (text, rejects) -> values.fill(decoder.decode(text, values.marking(rejects)), rejects);
    }

    /**
     * A folder such as {@code run=5} above what was asked for need not be a partition at all. So it fills only a field
     * that is declared as one, or that the file lacks.
     */
    private boolean supplies(String key, DataFile file, Formats formats) throws IOException {
        RowType declared = request.rowType();
        ColumnMatch match = ColumnMatch.of(file.path(), List.of(key), declared);
        Optional<Field> field = IntStream.range(0, declared.size())
                .filter(i -> match.columnOf(i) == 0)
                .mapToObj(declared::field)
                .findFirst();
        if (field.isEmpty() || field.get().has(Trait.Partition.class)) {
            return field.isPresent();
        }
        List<Field> alone = List.of(field.get().withNullable(true));
        List<Field> others = declared.fields().stream()
                .filter(other -> !other.equals(field.get()))
                .map(other -> other.withNullable(true))
                .toList();
        RowType probe =
                new RowType(Stream.concat(others.stream(), alone.stream()).toList());
        try {
            return formats.of(file)
                    .plan(file, ScanRequest.all(probe))
                    .absentFields()
                    .contains(field.get().column());
        } catch (ValidationException doubt) {
            // CSV takes an absent field beside an unknown column for a rename. Any other problem is found again.
            return formats.of(file).discover(file).columns().stream()
                    .noneMatch(column -> Names.matchKey(column).equals(Names.matchKey(key)));
        }
    }
}
