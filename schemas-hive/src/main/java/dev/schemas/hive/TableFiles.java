package dev.schemas.hive;

import dev.schemas.bind.Binding;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.Messages;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.RandomInput;
import dev.schemas.file.internal.Listing;
import dev.schemas.file.internal.PartitionScans;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.parquet.Parquet;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A table's files, as this process sees them. */
record TableFiles(Metastore table, Options options) {
    /** Hadoop decompresses these, in framings of its own. */
    private static final Pattern HADOOP_CODEC =
            Pattern.compile("(?s).*\\.(deflate|snappy|lz4|lzo|lzo_deflate|zst|bz2)");

    /** Returns the location of the table's folder. */
    String root() throws OutOfReach {
        table.description().requirePlain();
        String root = mounted(table.description().location());
        Places.requireSeen(root);
        if (Places.isEmptyHere(root) && serverSeesFiles()) {
            throw new OutOfReach("its folder " + root + " is empty here, though Hive finds files in it");
        }
        return Places.reach(root);
    }

    FileFormat format() throws OutOfReach {
        Description description = table.description();
        if (description.isText()) {
            return DelimitedFormat.of(description.reading(), table.stored());
        }
        if (!description.isParquet()
                || description.reading().keySet().stream().anyMatch(key -> key.startsWith("parquet."))) {
            throw new OutOfReach("it is stored neither as plain Parquet nor as delimited text");
        }
        return Parquet.file(table.sql()).forHive().format();
    }

    /** Plans the files of the registered partitions that the request does not rule out. */
    Scan plan(ScanRequest given) throws IOException, OutOfReach {
        String root = root();
        FileFormat format = format();
        ScanRequest request = forColumns(given);
        Binding binding = Binding.of(table.label(), table.columns(), request);
        PartitionScans planner = new PartitionScans(new Listing("", List.of()), request);
        List<Split> splits = new ArrayList<>();
        for (Partition partition : partitions()) {
            if (planner.rulesOut(table.label(), partition.values())) {
                continue;
            }
            for (DataFile file : files(table.keys().isEmpty() ? root : folderOf(partition))) {
                try {
                    splits.addAll(planner.plan(file, partition.values(), any -> format)
                            .splits());
                } catch (IOException e) {
                    throw StorageException.at(file.path(), e);
                }
            }
        }
        return new Scan(splits, binding.ignoredColumns(), binding.absentFields());
    }

    /** Registers the folders that Hive does not know. MSCK REPAIR fails at any value with an escape. */
    List<String> register() throws IOException {
        List<Field> keys = table.keys();
        Map<Partition, String> folders = new LinkedHashMap<>();
        try {
            Listing listing = Listing.of(new DataFile(root()).storage(), root());
            for (String path : listing.paths()) {
                String folder = Listing.folderOf(path.substring(listing.base().length()));
                if (!keys.isEmpty() && Partition.inFolder(folder).isOf(keys)) {
                    String other = folders.put(Partition.inFolder(folder).plain(keys), folder);
                    if (other != null && !other.equals(folder)) {
                        throw new ValidationException(table.label() + ": the folders " + other + " and " + folder
                                + " are one partition, and Hive would read only one; merge them");
                    }
                }
            }
        } catch (OutOfReach reason) {
            throw new ValidationException(table.label() + ": " + reason.getMessage());
        }
        folders.keySet().removeAll(table.registered().keySet());
        table.add(folders);
        return folders.keySet().stream().map(Partition::name).toList();
    }

    /** A pattern is for text columns only, and the server alone gives the JSON in those as nested values. */
    private ScanRequest forColumns(ScanRequest request) throws OutOfReach {
        ColumnMatch match = ColumnMatch.of(table.label(), table.columns().columns(), request.rowType());
        List<Field> fields = new ArrayList<>(request.rowType().fields());
        for (int i = 0; i < fields.size(); i++) {
            Field column = match.columnOf(i) < 0 ? null : table.columns().field(match.columnOf(i));
            if (column != null && column.type() != Scalar.TEXT) {
                fields.set(i, fields.get(i).without(Trait.Format.class));
            } else if (column != null && fields.get(i).type().isNested()) {
                throw new OutOfReach("its column " + Messages.quote(column.column()) + " holds JSON");
            }
        }
        return new ScanRequest(new RowType(fields), request.used(), request.hints());
    }

    private String folderOf(Partition partition) throws OutOfReach {
        Description description = table.describe(partition);
        if (!description.isLike(table.description())) {
            throw new OutOfReach("its partition " + partition.name() + " has another format or other columns");
        }
        if (!isBelowRoot(description.location())) {
            Places.requireSeen(description.location());
        }
        return Places.reach(mounted(description.location()));
    }

    /** Hive leaves an empty file where a task had no rows. */
    private List<DataFile> files(String folder) throws IOException, OutOfReach {
        List<DataFile> files = new ArrayList<>();
        for (String path : Listing.of(new DataFile(folder).storage(), folder).paths()) {
            if (HADOOP_CODEC.matcher(path).matches() && table.description().isText()) {
                throw new OutOfReach("its text is compressed by Hadoop");
            }
            try (RandomInput in = new DataFile(path).open()) {
                if (in.length() > 0) {
                    files.add(new DataFile(path));
                }
            }
        }
        return files;
    }

    private boolean serverSeesFiles() {
        return partitions().stream()
                .filter(partition -> isBelowRoot(table.describe(partition).location()))
                .anyMatch(partition -> table.filesSeen(partition) > 0);
    }

    private Collection<Partition> partitions() {
        return table.keys().isEmpty()
                ? List.of(new Partition(""))
                : table.registered().values();
    }

    private String mounted(String location) {
        return options.mount != null && isBelowRoot(location)
                ? "file:" + options.mount
                        + location.substring(table.description().location().length())
                : location;
    }

    private boolean isBelowRoot(String location) {
        return (location + "/").startsWith(table.description().location() + "/");
    }
}
