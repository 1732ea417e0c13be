package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.code.RecordSource;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InferTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() {
        shell = new Shell(folder);
    }

    @Test
    void printsARecordNamedAfterTheFile() {
        shell.write(
                "open orders.csv",
                "id,Placed At,zip,price\n1,2024-05-31T10:00:00Z,01234,1.5\n2,2024-06-01T10:00:00Z,99999,\n");
        assertThat(shell.run("infer --package shop", "~/open orders.csv").done())
                .isEqualTo("""
                package shop;

                import dev.schemas.annotation.Column;
                import dev.schemas.annotation.Schema;
                import java.time.Instant;
                import java.util.Optional;

                @Schema
                public record OpenOrders(
                        long id,
                        @Column("Placed At") Instant placedAt,
                        String zip,
                        Optional<Double> price) {}
                """);
    }

    @Test
    void looksAtEveryRowOfAStream() {
        shell.input("id,n\n" + "1,2\n".repeat(30_000) + "x7,\n");
        assertThat(shell.run("infer - --from csv").done()).contains("String id", "Optional<Long> n");
        assertThat(shell.run("convert - ~/out.csv --from csv").failed(1))
                .contains("standard input:30002", "--all-rows");
        shell.run("convert - ~/out.csv --from csv --all-rows").done();
        assertThat(shell.read("out.csv")).endsWith("1,2\nx7,\n");
    }

    @Test
    void anyColumnNameCompilesAndStaysText() throws Exception {
        List<String> names = List.of(
                "class",
                "Class",
                "null",
                "_",
                "2015",
                "2015 1",
                "20151",
                "a b",
                "a_b",
                "aB",
                "Größe",
                "名前",
                "住所",
                "😀",
                "toString",
                "wait",
                "hashCode",
                "record",
                "var",
                "java",
                "dev",
                "builder",
                "build",
                "equals",
                "value",
                "draft",
                "x\") int injected, @Column(\"y",
                "\\u0022",
                "\\é",
                "*/ /*",
                "two\nlines",
                "tab\t\u0001\u2028\u202e.",
                "$S$L",
                "x".repeat(300),
                "x".repeat(301));
        shell.write(
                "odd.csv",
                names.stream()
                                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                                .collect(Collectors.joining(",")) + "\n"
                        + IntStream.range(0, names.size())
                                .mapToObj(i -> "v" + i)
                                .collect(Collectors.joining(",")) + "\n");

        RecordSchema<?> schema = Compiled.schema(
                folder, shell.run("infer ~/odd.csv --null \\u000a --null \\é").done());

        assertThat(schema.rowType().columns()).isEqualTo(names);
        assertThat(Flow.read(folder.resolve("odd.csv"), schema)
                        .as(schema.rowType())
                        .single()
                        .values())
                .isEqualTo(
                        IntStream.range(0, names.size()).mapToObj(i -> "v" + i).toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "schema",
                "string",
                "list",
                "optional",
                "column",
                "local",
                "builder",
                "record",
                "2024",
                "名",
                "class",
                "object"
            })
    void aFileMayBeNamedLikeAClassThatTheRecordUses(String name) throws Exception {
        shell.write(name + ".jsonl", """
                {"Text": "a", "date": {"day": "2024-01-31"}, "schema": {"n": 1}, "list": [{"schema": {"m": 2}}, null], "": 3}
                {"Text": "b", "date": {"day": "2024-02-29"}, "schema": {"n": 2}, "": 4}
                """);
        RecordSchema<?> schema = Compiled.schema(
                folder, shell.run("infer ~/" + name + ".jsonl --package p").done());
        assertThat(Flow.read(folder.resolve(name + ".jsonl"), schema).toList().toString())
                .contains("text=a", "day=2024-02-29", "m=2", "Optional.empty", "column5=4");
    }

    @Test
    void moreColumnsThanARecordMayHaveAreDividedAmongSeveral() throws Exception {
        shell.write(
                "wide.csv",
                IntStream.range(0, 400).mapToObj(i -> "c" + i).collect(Collectors.joining(",")) + "\n"
                        + IntStream.range(0, 400).mapToObj(String::valueOf).collect(Collectors.joining(",")) + "\n");
        Shell.Result result = shell.run("infer ~/wide.csv");
        assertThat(result.failed(0)).contains("400 columns are divided", "--json");
        assertThat(result.out()).contains("// The others are in WidePart2.");

        List<Object> values = new ArrayList<>();
        for (RecordSchema<?> part : Compiled.schemas(folder, result.out())) {
            Object record = Flow.read(folder.resolve("wide.csv"), part).single();
            for (java.lang.reflect.RecordComponent component : record.getClass().getRecordComponents()) {
                values.add(component.getAccessor().invoke(record));
            }
        }
        assertThat(values).isEqualTo(LongStream.range(0, 400).boxed().toList());
    }

    @Test
    void spellingOfDatesIsKeptSoThatALaterFileNeedsNoEvidence() throws Exception {
        shell.write(
                "may.csv",
                "day;at;mixed;iso\n31.05.2024;5/31/2024 1:05 PM;31.05.2024;2024-05-31\n01.05.2024;5/1/2024 11:00 AM;1.5.2024;2024-05-01\n");
        shell.write("june.csv", "day;at;mixed;iso\n01.06.2024;6/1/2024 9:30 AM;2024-06-01;2024-06-01\n");
        String source = shell.run("infer ~/may.csv").done();
        assertThat(source).contains("@Format(\"dd.MM.yyyy\") LocalDate day", "  LocalDate mixed", "  LocalDate iso");
        assertThat(Flow.read(folder.resolve("june.csv"), Compiled.schema(folder, source))
                        .single()
                        .toString())
                .contains("day=2024-06-01, at=2024-06-01T09:30");
    }

    @Test
    void datesThatFitBothOrdersGetNoPattern() {
        shell.write("a.csv", "id,day\n1,01/01/2024\n2,02/02/2024\n");
        assertThat(shell.run("infer ~/a.csv --month-first").done())
                .contains("LocalDate day", ".monthFirst()")
                .doesNotContain("@Format");
    }

    @Test
    void keepsTheTypesOfAnotherWritersParquet() throws Exception {
        shell.query("jdbc:duckdb:", """
                COPY (SELECT 12.34::DECIMAL(12,2) price, [1.5::DECIMAL(4,1), NULL] sizes, MAP {'a': {'n': 1}} tags, 'ab'::BLOB bytes,
                    3::TINYINT tiny, 1.5::FLOAT ratio, '2024-01-31 10:00:00.123456789'::TIMESTAMP_NS seen) TO '~/item.parquet'""");
        String source = shell.run("infer ~/item.parquet").done();
        assertThat(source).contains("@Decimal(precision = 12, scale = 2)", "@Precision(9)");
        assertThat(Flow.read(folder.resolve("item.parquet"), Compiled.schema(folder, source))
                        .single()
                        .toString())
                .contains(
                        "12.34",
                        "[Optional[1.5], Optional.empty]",
                        "{a=Optional[ItemTags[n=Optional[1]]]}",
                        "10:00:00.123456789");
    }

    @Test
    void everyTypeAndTraitSurvivesPrintingAndCompiling() throws Exception {
        List<Field> fields = new ArrayList<>(List.of(
                Field.required("id", Scalar.INT64)
                        .with(new Trait.Key())
                        .with(new Trait.Min(new BigDecimal("-1")))
                        .with(new Trait.Max(new BigDecimal("9007199254740993"))),
                Field.required("land", Scalar.TEXT)
                        .with(new Trait.Partition())
                        .with(new Trait.Length(2, 3))
                        .with(new Trait.Matches("\\w+\"?"))
                        .with(new Trait.NotEmpty())
                        .with(new Trait.Unique())
                        .with(new Trait.Sensitive())
                        .with(new Trait.RenamedFrom(List.of("a", "b")))
                        .with(new Trait.Default("DE"))
                        .with(new Trait.Comment("ends */ here \\u000a @deprecated <b>é")),
                Field.optional("at", TimeType.INSTANT.withDigits(3)).with(new Trait.Truncate()),
                Field.required("sum", new DecimalType(20, 2))
                        .with(new Trait.Rounding(RoundingMode.HALF_UP))
                        .with(new Trait.Format("#,##0.00")),
                Field.required("state", new EnumType("AllState", List.of("OPEN", "open", "1", "on hold")))));
        Arrays.stream(Scalar.values())
                .forEach(scalar -> fields.add(Field.required("plain" + scalar.ordinal(), scalar)));
        Arrays.stream(Scalar.values())
                .forEach(scalar -> fields.add(Field.optional("list" + scalar.ordinal(), new ListType(scalar, true))));
        TableSchema table = new TableSchema("some \"table\"", new RowType(fields));

        TableSchema compiled = Compiled.schema(
                        folder, RecordSource.of(table).named("All").text())
                .table();

        // The processor takes only some entities out of a comment.
        assertThat(compiled.rowType()
                        .field(1)
                        .trait(Trait.Comment.class)
                        .orElseThrow()
                        .text())
                .startsWith("ends *")
                .endsWith("deprecated <b>é");
        assertThat(compiled.name()).isEqualTo(table.name());
        assertThat(compiled.rowType()
                        .map(field -> field.withOwner(null).without(Trait.Comment.class))
                        .fields())
                .isEqualTo(table.rowType()
                        .map(field -> field.without(Trait.Comment.class))
                        .fields());
    }

    @Test
    void duplicateNamesAreRefusedWithARemedyThatWorks() {
        shell.write("a.csv", "id,id\n1,2\n");
        assertThat(shell.run("infer ~/a.csv").failed(1))
                .contains("duplicate header", "--skip-lines N", "--columns LIST");
        assertThat(shell.run("infer ~/a.csv --skip-lines 1 --columns id,other").done())
                .contains("long other", ".skipLines(1).columns(\"id\", \"other\")");
    }

    @Test
    void printsNothingForAFileThatTheRecordWouldNotRead() {
        shell.write("a.jsonl", "{\"a\": 1}\n{\"a\": \n{\"a\": 3}\n");
        Shell.Result result = shell.run("infer ~/a.jsonl");
        assertThat(result.failed(1)).contains("a.jsonl:2");
        assertThat(result.out()).isEmpty();
    }

    @Test
    void namesThatJavaRefusesAreBadUsage() {
        assertThat(shell.run("infer ~/a.csv --name my-row").failed(2)).contains("MyRow");
        assertThat(shell.run("infer ~/a.csv --package a.class").failed(2)).contains("--package");
    }
}
