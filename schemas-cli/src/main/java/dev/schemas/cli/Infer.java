package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.code.RecordSource;
import dev.schemas.csv.Csv;
import dev.schemas.document.SchemaDocument;
import dev.schemas.error.Messages;
import dev.schemas.excel.Excel;
import dev.schemas.io.Source;
import dev.schemas.json.Json;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;
import dev.schemas.type.TableSchema;
import dev.schemas.xml.Xml;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Print a @Schema record, or a schema document, that fits every row.",
            "CSV and JSON are read to their end; the other formats state their types."
        },
        footer = {
            "  schemas infer orders.csv --name Order --package shop > Order.java",
            "  schemas infer orders.csv --json > order.json"
        })
@SuppressWarnings("NullAway.Init")
final class Infer extends Subcommand {
    @Mixin
    Input input;

    @Option(
            names = "--name",
            paramLabel = "N",
            order = 1,
            description = "The record's name. The default is made from that of the input.")
    @Nullable
    String name;

    @Option(names = "--package", paramLabel = "P", order = 2, description = "The record's package.")
    @Nullable
    String packageName;

    @Option(names = "--json", order = 3, description = "Print the schema document, which --schema, ddl and diff take.")
    boolean json;

    @Override
    List<Tunings.Section> sections() {
        return Tunings.ofReading();
    }

    @Override
    int run(Console console) {
        String record = name != null ? name : RecordSource.nameFor(input.stem());
        if (!json && !RecordSource.isRecordName(record)) {
            throw new UsageException("--name takes a Java name such as " + RecordSource.nameFor(record) + ", not "
                    + Messages.quote(record));
        }
        if (packageName != null && !RecordSource.isPackageName(packageName)) {
            throw new UsageException(
                    "--package takes a Java name such as com.shop, not " + Messages.quote(packageName));
        }
        Job job = job(console, true);
        Choices choices = choices();
        Source source = input.alone(console, choices, null);
        console.status("Inferring types from every row");
        RowType rowType = Flow.read(Input.scanningAll(source)).rowType();
        if (source instanceof Csv) {
            rowType = DatePatterns.add(job, source, rowType);
        }
        if (source instanceof Csv || source instanceof Json || source instanceof Excel || source instanceof Xml) {
            // Inference passes over damaged rows, which the record would then fail to read.
            job.count(Flow.read(source, rowType));
        }
        TableSchema table =
                new TableSchema(input.table != null && name == null ? input.stem() : Names.snakeCase(record), rowType);
        if (json) {
            console.print(SchemaDocument.write(table));
            return Main.DONE;
        }
        RecordSource text = RecordSource.of(table).named(record);
        text = packageName != null ? text.inPackage(packageName) : text;
        String calls = choices.calls();
        text = calls.isEmpty()
                ? text
                : text.comment("Read with " + source.getClass().getSimpleName() + ".file(location)" + calls);
        console.print(text.text());
        if (rowType.size() > RecordSource.MAX_COMPONENTS) {
            console.tell("schemas: a record may have " + RecordSource.MAX_COMPONENTS + " components, so the "
                    + rowType.size() + " columns are divided among several; --json prints one schema for them all");
        }
        return Main.DONE;
    }
}
