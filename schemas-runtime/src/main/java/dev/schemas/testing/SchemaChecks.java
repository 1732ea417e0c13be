package dev.schemas.testing;

import static dev.schemas.testing.Trial.NOTES;
import static dev.schemas.testing.Trial.notes;
import static dev.schemas.testing.Trial.requireFailure;
import static dev.schemas.testing.Trial.requireSame;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RejectFile;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Files are read under another schema than they were written with, or under none. */
final class SchemaChecks {
    static final List<Clause> ALL = List.of(
            new Clause("fields are matched by name, widened and defaulted", SchemaChecks::matching),
            new Clause("a value that does not fit is an error that names file, column and value", SchemaChecks::misfit),
            new Clause("versions of a schema are read together with none given", SchemaChecks::versions),
            new Clause("a field of a later file is found however long the first is", SchemaChecks::laterField),
            new Clause("mended rejects keep the values of their folders", SchemaChecks::mendedRejects),
            new Clause("a partition field alone is read", SchemaChecks::partitionAlone));

    private SchemaChecks() {}

    private static void matching(Trial trial) {
        RowType old = RowType.of(Field.required("Unit Price", Scalar.INT32), Field.required("id", Scalar.INT16));
        RowType stored = trial.subject().accepts(old, "")
                ? old
                : old.map(field -> field.withColumn(field.column().replace(" ", "")));
        RowType wanted = RowType.of(
                Field.required("id", Scalar.INT64),
                Field.required("country", Scalar.TEXT).with(new Trait.Default("DE")),
                Field.required("unit_price", new DecimalType(12, 2)),
                Field.optional("note", Scalar.TEXT));
        String location = trial.write("a", stored, List.of(Row.of(stored, 5, (short) 1)));
        requireSame(
                Flow.read(location, wanted).toList(),
                List.of(Row.of(wanted, 1L, "DE", new BigDecimal("5.00"), null)),
                "the rows");
    }

    private static void misfit(Trial trial) {
        String location = trial.write("a", NOTES, notes(200));
        requireFailure(
                "reading 128 as a byte",
                () -> Flow.read(location, RowType.of(Field.required("id", Scalar.INT8)))
                        .count(),
                DataException.class,
                location,
                "\"id\"",
                "128");
        requireFailure(
                "reading a required field that is absent",
                () -> Flow.read(location, RowType.of(NOTES.field(0), Field.required("price", Scalar.INT32)))
                        .count(),
                SchemasException.class,
                location,
                "price");
    }

    private static void versions(Trial trial) {
        RowType first = RowType.of(Field.required("id", Scalar.INT32), Field.required("old", Scalar.TEXT));
        RowType second = RowType.of(Field.required("added", Scalar.BOOLEAN), Field.required("id", Scalar.INT64));
        trial.write("1", first, List.of(Row.of(first, 1, "x")));
        trial.write("2", second, List.of(Row.of(second, true, 1L << 40)));
        requireSame(
                Flow.read(trial.folder()).select("id", "old", "added").toList().stream()
                        .map(Row::values)
                        .toList(),
                List.of(Arrays.asList(1L, "x", null), Arrays.asList(1L << 40, null, true)),
                "the rows");
    }

    private static void laterField(Trial trial) {
        RowType later = RowType.of(Field.required("added", Scalar.BOOLEAN), NOTES.field(0));
        trial.write("1", NOTES, notes(21_000));
        trial.write("2", later, List.of(Row.of(later, true, 1L)));
        requireSame(Flow.read(trial.folder()).rowType().columns(), List.of("id", "note", "added"), "the columns");
    }

    private static void mendedRejects(Trial trial) throws IOException {
        trial.write("in/month=4/a", NOTES, List.of(Row.of(NOTES, 1L, "good"), Row.of(NOTES, 999L, "large")));
        trial.write("in/month=soon/a", NOTES, List.of(Row.of(NOTES, 3L, "misfiled")));
        RowType type =
                RowType.of(Field.optional("month", Scalar.INT32), Field.required("id", Scalar.INT8), NOTES.field(1));
        Path rejects = trial.folder().resolve("rejects.jsonl");
        requireSame(
                Job.create().rejects(rejects.toString()).toList(Flow.read(trial.folder() + "/in", type)),
                List.of(Row.of(type, 4, (byte) 1, "good")),
                "the good rows");
        Path again = trial.folder().resolve("again.jsonl");
        // The mended number is as wide as the bad one, for the sake of formats that go by position.
        Files.writeString(rejects, Files.readString(rejects).replace("999", "100"));
        requireSame(
                Job.create().rejects(again.toString()).toList(Flow.read(RejectFile.of(rejects), type)),
                List.of(Row.of(type, 4, (byte) 100, "large")),
                "the rows with a mended value");
        Files.writeString(again, Files.readString(again).replace("soon", "5"));
        requireSame(
                Flow.read(RejectFile.of(again), type).toList(),
                List.of(Row.of(type, 5, (byte) 3, "misfiled")),
                "the rows with a mended folder");
    }

    private static void partitionAlone(Trial trial) {
        trial.write("day=2024-05-01/a", NOTES, notes(3));
        RowType days = RowType.of(Field.required("day", Scalar.DATE));
        requireSame(
                Flow.read(trial.folder().toString(), days).toList(),
                Collections.nCopies(3, Row.of(days, LocalDate.of(2024, 5, 1))),
                "the rows");
    }
}
