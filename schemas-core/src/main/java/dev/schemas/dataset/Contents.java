package dev.schemas.dataset;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.internal.Listing;
import dev.schemas.file.internal.PartitionNames;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What a dataset holds before a write.
 *
 * @param root the start of the paths of its files
 * @param partitions the files, as paths below the root, by the name that this library would give their folder
 */
record Contents(String root, Map<String, List<String>> partitions) implements Serializable {
    /** How Hive, Spark and MapReduce name the files to which they give no extension. */
    private static final Pattern PART = Pattern.compile("\\d+_\\d+.*|part-.*");

    private static final Pattern OUR_PART = Pattern.compile("part-(\\d{6,9})-\\d{6,}-.*");

    /**
     * Lists the dataset.
     *
     * @throws ValidationException if the write may not change it
     */
    static Contents of(Target target, Partitioning partitioning) throws IOException {
        String root = target.folders().writable(target.location());
        List<Field> keys = partitioning.keyFields();
        Map<String, String> canonical = new HashMap<>();
        Map<String, List<String>> partitions = new TreeMap<>();
        // Brackets in the name of a folder that is not there yet would list as a glob.
        for (String path : Listing.of(target.storage(), target.location()).paths()) {
            if (path.startsWith(root)) {
                String file = path.substring(root.length());
                requireData(target, file);
                String partition =
                        canonical.computeIfAbsent(Listing.folderOf(file), folder -> canonical(target, keys, folder));
                partitions
                        .computeIfAbsent(partition, absent -> new ArrayList<>())
                        .add(file);
            }
        }
        Contents contents = new Contents(root, partitions);
        if (keys.isEmpty()) {
            contents.requireWritable(target, "");
        }
        return contents;
    }

    /** Refuses a partition that has files, unless the write says what becomes of them. */
    void requireWritable(Target target, String partition) {
        if (target.mode() == Mode.CREATE && partitions.containsKey(partition)) {
            throw new ValidationException(
                    partition.isEmpty()
                            ? target.name() + ": the dataset already holds rows; say append() or replace()"
                            : target.name() + ": the partition "
                                    + folderOf(partition).replaceFirst("/$", "")
                                    + " already holds rows; say append(), replacePartitions() or replace()");
        }
    }

    /** Refuses columns whose types the files that stay could not be read with. */
    void checkColumns(Target target, Partitioning partitioning) throws IOException {
        if (target.mode() == Mode.REPLACE || partitions.isEmpty()) {
            return;
        }
        DataFile sample = new DataFile(root + files().get(0));
        // A field may be new, and neither a default nor a constraint concerns the rows that are there.
        RowType optional =
                partitioning.stored().map(field -> field.withNullable(true).without(Trait.ComputedDefault.class));
        try {
            target.format().plan(sample, ScanRequest.all(optional));
        } catch (ValidationException e) {
            throw new ValidationException(
                    target.name() + ": the new rows and the old could not be read together; use replace(), or write"
                            + " the same columns. " + e.getMessage(),
                    e);
        }
    }

    /** Returns the folder for a partition's new files: the one that it has, however that is spelt. */
    String folderOf(String partition) {
        List<String> files = partitions.get(partition);
        return files == null ? partition : Listing.folderOf(files.get(0));
    }

    List<String> files() {
        return partitions.values().stream().flatMap(List::stream).toList();
    }

    /** Numbers the writes, so that files in the order of their names are in the order of their rows. */
    long nextWrite() {
        return files().stream()
                .map(file -> OUR_PART.matcher(file.substring(file.lastIndexOf('/') + 1)))
                .filter(Matcher::matches)
                .mapToLong(name -> Long.parseLong(name.group(1)) + 1)
                .max()
                .orElse(0);
    }

    /** A mistyped location must not let replace() delete somebody's documents. */
    private static void requireData(Target target, String file) {
        String name = file.substring(file.lastIndexOf('/') + 1);
        String extension = new DataFile("./" + name).extension();
        boolean named = extension.equals(Target.fileNamed(target.extension()).extension())
                || (PART.matcher(name).matches() && (extension.isEmpty() || extension.matches("c\\d+")));
        if (!named || !namesOf(Listing.folderOf(file)).stream().allMatch(PartitionNames::isPartition)) {
            throw new ValidationException(target.name() + ": the folder holds " + Messages.quote(file)
                    + ", which is no part of a dataset of ." + target.extension()
                    + " files; move it away, or write to another folder");
        }
    }

    private static String canonical(Target target, List<Field> keys, String folder) {
        if (target.mode() == Mode.REPLACE) {
            return "";
        }
        List<String> names = namesOf(folder);
        List<String> found = names.stream().map(PartitionNames::key).toList();
        ColumnMatch match = ColumnMatch.of(target.name(), found, new RowType(keys));
        if (found.size() != keys.size() || IntStream.range(0, keys.size()).anyMatch(i -> match.columnOf(i) != i)) {
            throw new ValidationException(target.name() + ": the dataset is partitioned by " + describe(found)
                    + ", but the write by " + describe(new RowType(keys).columns())
                    + "; name the same fields in partitionBy, or use replace()");
        }
        return IntStream.range(0, keys.size())
                .mapToObj(i -> PartitionNames.canonical(keys.get(i), names.get(i)) + "/")
                .collect(Collectors.joining());
    }

    private static List<String> namesOf(String folder) {
        return folder.isEmpty() ? List.of() : List.of(folder.split("/"));
    }

    private static String describe(List<String> keys) {
        return keys.isEmpty() ? "nothing" : Messages.list(keys);
    }
}
