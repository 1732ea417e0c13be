package dev.schemas.cli;

import static java.util.Objects.requireNonNull;

import dev.schemas.dataset.Dataset;
import dev.schemas.excel.Excel;
import dev.schemas.file.DataFile;
import dev.schemas.file.Locations;
import dev.schemas.hive.HiveTable;
import dev.schemas.io.Sink;
import dev.schemas.jdbc.JdbcTable;
import dev.schemas.mongodb.Mongo;
import java.io.File;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that say where to write. */
@SuppressWarnings("NullAway.Init")
final class Output {
    private enum Mode {
        CREATE,
        APPEND,
        REPLACE,
        REPLACE_PARTITIONS,
        UPSERT
    }

    String location;

    @Option(
            names = "--to",
            paramLabel = "FORMAT",
            order = 21,
            description = "The output's format, where no extension tells it. A folder's is parquet without it.")
    @Nullable
    String to;

    @Option(
            names = "--out-table",
            paramLabel = "NAME",
            order = 32,
            description = "The table to load, where both ends are databases. Its password may be in "
                    + Databases.OUT_PASSWORD + ".")
    @Nullable
    String table;

    @Option(
            names = "--mode",
            paramLabel = "M",
            order = 33,
            description =
                    "What to do if a table or folder holds rows: append, replace, upsert (a table) or replace-partitions (a folder or Hive). Without it, that is an error.")
    String mode = "create";

    /** Set by the command, since --key means something else to a join. */
    String[] key = {};

    @Option(
            names = "--partition-by",
            paramLabel = "LIST",
            split = ",",
            hideParamSyntax = true,
            order = 35,
            description = "Write a folder, or a new Hive table, with subfolders such as country=DE.")
    String[] partitionBy = {};

    @Option(
            names = "--staged-at",
            paramLabel = "DIR",
            order = 36,
            description = "Have Hive insert the rows, from files in this folder that its server shares.")
    @Nullable
    String stagedAt;

    boolean isStandard() {
        return location.equals(Locations.STANDARD);
    }

    Sink sink(Console console, Choices choices, Input input, @Nullable String usualTable) {
        Mode chosen = Converters.constant("--mode", Mode.class, mode);
        refuse(key.length > 0 && chosen != Mode.UPSERT, "--key is for --mode upsert");
        refuse(stagedAt != null && !Databases.isHive(location), "--staged-at is for a Hive table");
        if (Databases.isUrl(location)) {
            return table(console, input, usualTable, chosen);
        }
        refuse(table != null, "--out-table is for a jdbc: URL as the output");
        refuse(input.table != null && !input.isDatabase(), "--table is for a jdbc: URL");
        refuse(input.table != null && input.hasSql(), "give --table or --query, not both");
        refuse(chosen == Mode.UPSERT, "--mode upsert is for a table");
        if (!isStandard() && (location.endsWith("/") || partitionBy.length > 0 || new File(location).isDirectory())) {
            return dataset(choices, chosen);
        }
        refuse(partitionBy.length > 0, "--partition-by is for a folder");
        refuse(
                chosen != Mode.REPLACE && !mode.equals("create"),
                "--mode " + mode + " is for a table or a folder; a file is always replaced as a whole");
        if (isStandard()) {
            refuse(to == null, "standard output needs --to: " + Formats.NAMES);
            return standard(console, choices, requireNonNull(to));
        }
        DataFile like = to != null ? Formats.named("--to", to, location) : new DataFile(location);
        UsageException.blame(like::compression);
        refuse(
                !Formats.isKnown(like),
                location + ": the extension does not name a format; give --to " + Formats.NAMES
                        + ", or end the name of a folder in /");
        Sink file = choices.tuneOutput(Formats.sink(location, like));
        return chosen == Mode.REPLACE && file instanceof Excel excel ? excel.replace() : file;
    }

    static Sink standard(Console console, Choices choices, String format) {
        DataFile like = Formats.named("--to", format, null);
        return choices.tuneOutput(Formats.sink(console.output(Formats.normal(format)), like));
    }

    private Sink table(Console console, Input input, @Nullable String usualTable, Mode chosen) {
        refuse(to != null, "--to is for files");
        String name = table != null ? table : input.table != null ? input.table : usualTable;
        refuse(name == null, (Databases.isMongo(location) ? "a mongodb://" : "a jdbc:") + " URL needs --table");
        // The input's password never goes to another database.
        String password = console.variable(Databases.OUT_PASSWORD);
        password = password == null && !input.isDatabase() ? console.variable(Databases.PASSWORD) : password;
        if (Databases.isHive(location)) {
            return hive(Databases.hiveTable(location, password, requireNonNull(name)), chosen);
        }
        refuse(partitionBy.length > 0, "--partition-by is for a folder or a Hive table");
        if (Databases.isMongo(location)) {
            return mongo(Databases.collection(location, password, requireNonNull(name)), chosen);
        }
        JdbcTable target = Databases.table(location, password, requireNonNull(name));
        return switch (chosen) {
            case CREATE -> target;
            case APPEND -> target.append();
            case REPLACE -> target.replace();
            case UPSERT -> target.upsert(key);
            case REPLACE_PARTITIONS ->
                throw new UsageException("--mode replace-partitions is for a folder or a Hive table");
        };
    }

    private Sink mongo(Mongo target, Mode chosen) {
        return switch (chosen) {
            case CREATE -> target;
            case APPEND -> target.append();
            case REPLACE -> target.replace();
            case UPSERT -> target.upsert(key);
            case REPLACE_PARTITIONS ->
                throw new UsageException("--mode replace-partitions is for a folder or a Hive table");
        };
    }

    private Sink hive(HiveTable table, Mode chosen) {
        HiveTable target = partitionBy.length > 0 ? table.partitionBy(partitionBy) : table;
        target = stagedAt != null ? target.stagedAt(stagedAt) : target;
        return switch (chosen) {
            case CREATE -> target;
            case APPEND -> target.append();
            case REPLACE -> target.replace();
            case REPLACE_PARTITIONS -> target.replacePartitions();
            case UPSERT -> throw new UsageException("Hive has no --mode upsert; use --mode replace-partitions");
        };
    }

    private Sink dataset(Choices choices, Mode chosen) {
        DataFile own = new DataFile(location.replaceFirst("/+$", ""));
        String format = to != null ? Formats.normal(to) : Formats.isKnown(own) ? own.extension() : "parquet";
        DataFile like = Formats.named("--to", format, null);
        Dataset dataset =
                Dataset.of(location, format, Formats.formatOf(choices.tuneOutput(Formats.sink(like.path(), like))));
        dataset = partitionBy.length > 0 ? dataset.partitionBy(partitionBy) : dataset;
        return switch (chosen) {
            case APPEND -> dataset.append();
            case REPLACE -> dataset.replace();
            case REPLACE_PARTITIONS -> dataset.replacePartitions();
            case CREATE, UPSERT -> dataset;
        };
    }

    private static void refuse(boolean wrong, String message) {
        if (wrong) {
            throw new UsageException(message);
        }
    }
}
