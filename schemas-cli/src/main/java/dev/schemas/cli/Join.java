package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.buckets.BucketJoin;
import dev.schemas.buckets.Buckets;
import dev.schemas.error.SchemasException;
import dev.schemas.file.Locations;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Join files, or folders that partition wrote, on a key.",
            "A column whose name an earlier input has too gets its input's number, as in name_1."
        },
        footer = {
            "  schemas join out.csv names.csv currencies.jsonl --select 'name as country, 1.currency'",
            "  schemas join out.parquet buckets/orders buckets/customers --how left"
        })
@SuppressWarnings("NullAway.Init")
final class Join extends Writing {
    @Mixin
    Output output;

    @Parameters(
            index = "0",
            paramLabel = "OUT",
            description = "A file, a folder (ending in /), a jdbc: URL, or - for standard output.")
    String target;

    @Parameters(
            index = "1..*",
            arity = "2..*",
            paramLabel = "IN",
            description =
                    "Folders of buckets, files, folders, quoted globs, or - for standard input. Put the largest first.")
    List<String> locations;

    @Option(
            names = "--key",
            paramLabel = "LIST",
            order = 1,
            description = "The key's columns, by name or by index from 0: once for all inputs, or once for each."
                    + " The default is the key of a folder of buckets, and else the first column.")
    List<String> keys = new ArrayList<>();

    @Option(names = "--how", paramLabel = "H", order = 2, description = "inner (the default), left, right or full.")
    String how = "inner";

    @Option(
            names = "--select",
            paramLabel = "LIST",
            order = 3,
            description = "The columns to keep, such as 'name as country, 1.currency'. Inputs are numbered from 0.")
    @Nullable
    String select;

    @Option(
            names = "--all-rows",
            order = 11,
            description = "Infer the types of CSV or JSON from every row, and not from the first 20,000.")
    boolean allRows;

    @Option(
            names = "--from",
            paramLabel = "FORMAT",
            order = 20,
            description = "The format of all inputs but buckets, where no extension tells it: " + Formats.NAMES + ".")
    @Nullable
    String from;

    @Option(names = "--table", paramLabel = "NAME", order = 30, description = "The table to load at a jdbc: URL.")
    @Nullable
    String table;

    @Override
    int run(Console console) {
        checkArguments();
        BucketJoin.Kind kind = Converters.constant("--how", BucketJoin.Kind.class, how);
        output.location = target;
        Job job = withRejects(
                job(console, !(output.isStandard() && console.outIsTerminal())),
                Stream.concat(locations.stream(), Stream.of(target)).toArray(String[]::new));
        Choices choices = choices();
        BucketJoin join = BucketJoin.create();
        List<List<String>> stored = new ArrayList<>();
        for (int i = 0; i < locations.size(); i++) {
            Input input = input(i);
            Buckets buckets = input.isBuckets() ? Buckets.open(input.location) : null;
            Flow<Row> rows = buckets != null ? buckets.rows() : read(input.source(console, choices, null));
            stored.add(rows.rowType().columns());
            join = add(join, i, rows, buckets);
        }
        Sink sink = output.sink(console, choices, input(0), null);
        choices.requireAllTaken("the inputs or " + sink.name());
        Flow<Row> rows = join.rows(kind);
        if (select != null) {
            rows = new Selection(stored, join.columns()).apply(select, rows);
        }
        requireNoInputAtTarget(rows.rowType().columns());
        if (verbose) {
            console.tell(join.parts() > 1 ? "Joining in " + join.parts() + " parts, by bucket" : "Joining as a whole");
        }
        return write(console, job, rows, sink, output.isStandard());
    }

    private void checkArguments() {
        if (keys.size() > 1 && keys.size() != locations.size()) {
            throw new UsageException("give --key once, or once for each of the " + locations.size()
                    + " inputs; put commas between the columns of one key");
        }
        if (locations.stream().anyMatch(Databases::isUrl)) {
            throw new UsageException("join reads no database; partition or convert the table first");
        }
        if (Collections.frequency(locations, Locations.STANDARD) > 1) {
            throw new UsageException("standard input can be only one of the inputs");
        }
        // With OUT left out, the first input would be taken for it.
        if (!Databases.isUrl(target) && !target.equals(Locations.STANDARD) && Buckets.existAt(target)) {
            throw new UsageException(target + " is a folder of buckets; the output comes first: join OUT IN IN");
        }
    }

    /** With OUT left out, the first input would be taken for it. An earlier result is told from one by its columns. */
    private void requireNoInputAtTarget(List<String> columns) {
        File file = new File(target);
        if (!file.isFile() || file.length() == 0 || !output.mode.equals("create")) {
            return;
        }
        String reason = "has other columns than the result";
        try {
            if (Flow.read(target).rowType().columns().equals(columns)) {
                return;
            }
        } catch (SchemasException unreadable) {
            reason = "cannot be read as an earlier result";
        }
        throw new UsageException(target + " " + reason
                + "; the output comes first: join OUT IN IN. To write over it, give --mode replace");
    }

    private Input input(int index) {
        Input input = new Input();
        input.location = locations.get(index);
        input.from = from;
        input.table = table;
        return input;
    }

    private Flow<Row> read(Source source) {
        return Flow.read(allRows ? Input.scanningAll(source) : source);
    }

    private BucketJoin add(BucketJoin join, int index, Flow<Row> rows, @Nullable Buckets buckets) {
        String[] key = keys.isEmpty()
                ? new String[0]
                : Keys.columns(keys.get(keys.size() == 1 ? 0 : index), rows.rowType(), locations.get(index));
        return UsageException.blame(
                () -> buckets != null && (key.length == 0 || buckets.keys().equals(List.of(key)))
                        ? join.with(buckets)
                        : join.with(rows, key));
    }
}
