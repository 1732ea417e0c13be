package dev.schemas.contract;

import static dev.schemas.Exprs.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.csv.Csv;
import dev.schemas.error.DataException;
import dev.schemas.expr.Condition;
import dev.schemas.parquet.Parquet;
import dev.schemas.testing.Corpus;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PartitionsTest {
    private static final RowType MONTHS = RowType.of(
            Field.required("id", Scalar.INT64),
            Field.required("month", Scalar.INT32).with(new Trait.Partition()));

    @TempDir
    Path folder;

    private void file(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    private static List<Long> ids(Flow<Row> flow) {
        return flow.toList().stream().map(row -> row.getLong("id")).sorted().toList();
    }

    private static List<List<String>> texts(Flow<Row> flow) {
        return flow.toList().stream()
                .map(row -> row.values().stream()
                        .map(value -> Objects.toString(value, null))
                        .toList())
                .toList();
    }

    @Test
    void nullAndTheWordNullAreDifferentPartitionsAndEmptyTextIsRefused() {
        Sales.in(1, null, "null").write(Parquet.dataset(folder));
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder("region=__HIVE_DEFAULT_PARTITION__", "region=null");
        assertThat(Flow.read(folder.toString(), Sales.TYPE).toList())
                .isEqualTo(Sales.in(1, null, "null").toList());
        for (String region : List.of("", "__HIVE_DEFAULT_PARTITION__", "é".repeat(125))) {
            assertThatThrownBy(() -> Sales.in(3, "fine", region)
                            .write(Parquet.dataset(folder).append()))
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll("row 2", "\"region\"", "name a partition");
        }
        assertThat(Sales.ids(folder.toString())).containsExactly(1L, 2L);
    }

    @Test
    void spellingsOfOneNumberAreOnePartition() throws IOException {
        file("month=03/a.csv", "id\n1\n");
        file("Month=3/b.csv", "id\n2\n");
        file("month=04/c.csv", "id\n3\n");
        assertThat(ids(Flow.read(folder.toString(), MONTHS).filter(col("month").eq(3))))
                .containsExactly(1L, 2L);
        Flow.of(MONTHS, List.of(Row.of(MONTHS, 4L, 3)))
                .write(Csv.dataset(folder).replacePartitions());
        Flow.of(MONTHS, List.of(Row.of(MONTHS, 5L, 4)))
                .write(Csv.dataset(folder).append());
        assertThat(ids(Flow.read(folder.toString(), MONTHS))).containsExactly(3L, 4L, 5L);
        assertThat(folder.toFile().list()).hasSize(2);
    }

    @Test
    void namesAreEscapedAsHiveEscapesThem() {
        Sales.in(1, "\1\t\n\177\"#%'*/:=?[\\]^{", " !$&()+,-.;<>@_`|}~é", "..").write(Parquet.dataset(folder));
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "region=%01%09%0A%7F%22%23%25%27%2A%2F%3A%3D%3F%5B%5C%5D%5E%7B",
                        "region= !$&()+,-.;<>@_`|}~é", "region=..");
    }

    @Test
    void noValueOrColumnNameLeadsOutsideTheFolder() throws IOException {
        Path set = folder.resolve("a/b/set");
        Sales.in(1, "../../x", "x/../../..", folder + "/x", "..\\..\\x", "%2E%2E%2Fx", "x\0/..")
                .rename("region", "x/../../y")
                .write(Parquet.dataset(set).partitionBy("x/../../y"));
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(file -> file.toString().endsWith(".parquet")))
                    .hasSize(6)
                    .allMatch(file -> file.getParent().getParent().equals(set));
        }
    }

    @Test
    void folderNameOfMoreThan255BytesIsRefused() {
        Sales.in(1, "é".repeat(124)).write(Parquet.dataset(folder));
        assertThatThrownBy(() -> Sales.in(2, "é".repeat(124) + "x").write(Parquet.dataset(folder)))
                .hasMessageContaining("at most 255 bytes");
        assertThat(Sales.ids(folder.toString())).containsExactly(1L);
    }

    @Test
    void duckDbReadsOurPartitionsAndWeReadItsOwn() throws SQLException {
        RowType type = RowType.of(
                Field.required("id", Scalar.INT64),
                Field.optional("region", Scalar.TEXT),
                Field.optional("day", Scalar.DATE),
                Field.optional("at", TimeType.DATE_TIME));
        List<String> regions = Arrays.asList("a/b=c", "50% é+中", "x y", "%41", null);
        List<Row> rows = IntStream.range(0, 10)
                .mapToObj(i -> Row.of(
                        type,
                        (long) i,
                        regions.get(i % 5),
                        LocalDate.of(2024, 5, 1 + i % 2),
                        LocalDateTime.of(2024, 1, 2, 3, 4, 5)))
                .toList();
        Flow.of(type, rows).write(Parquet.dataset(folder + "/ours").partitionBy(col("region"), col("day"), col("at")));
        String ours = "read_parquet('" + folder + "/ours/**/*.parquet', hive_partitioning = true)";
        assertThat(Sales.duckDb("SELECT id, region, day, strftime(\"at\"::TIMESTAMP, '%Y-%m-%dT%H:%M:%S') FROM " + ours
                        + " ORDER BY id"))
                .isEqualTo(texts(Flow.of(type, rows)));
        Sales.duckDb("COPY (FROM " + ours + ") TO '" + folder
                + "/theirs' (FORMAT parquet, PARTITION_BY (region, day, \"at\"))");
        assertThat(Flow.read(folder + "/theirs", type).sortBy("id").toList()).isEqualTo(rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"duckdb-simple", "spark-partitioned", "spark-special-partition", "spark-null-partition"})
    void datasetsOfOtherWritersReadAsDuckDbReadsThem(String name) throws SQLException {
        Path dataset = Corpus.path("parquet/partitioned/" + name);
        Flow<Row> flow = Flow.read(dataset);
        String table = " FROM read_parquet('" + dataset + "/**/*.parquet', hive_partitioning = true)";
        assertThat(flow.rowType().columns())
                .containsExactlyInAnyOrderElementsOf(Sales.duckDb("DESCRIBE" + table).stream()
                        .map(row -> row.get(0))
                        .toList());
        String columns = flow.rowType().columns().stream()
                .map(column -> '"' + column + '"')
                .collect(Collectors.joining(", "));
        assertThat(texts(flow))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(Sales.duckDb("SELECT " + columns + table));
    }

    @Test
    void partitionsThatAFilterRulesOutAreNotOpened() throws IOException {
        file("month=2/a.csv", "id\n1\n");
        file("month=10/a.csv", "id\n2\n");
        file("month=11/a.parquet", "damaged");
        file("month=__HIVE_DEFAULT_PARTITION__/a.csv", "id\n3\n");
        RowType defaulted = RowType.of(MONTHS.field(0), MONTHS.field(1).with(new Trait.Default("1")));
        Flow<Row> flow = Flow.read(folder.toString(), defaulted);
        assertThat(ids(flow.filter(col("month").lt(10)))).containsExactly(1L, 3L);
        assertThat(ids(flow.filter(col("month").ne(11).and(col("id").gt(1))))).containsExactly(2L, 3L);
        assertThat(ids(flow.filter(col("month").gt(11)))).isEmpty();
        assertThatThrownBy(flow::count).hasMessageContaining("month=11");
    }

    @Test
    void pruningKeepsTheRowsThatTheFilterKeeps() {
        String[] regions = {"a", "B", "b", "é", "\uffee", "😀", null};
        Sales.in(1, regions).write(Parquet.dataset(folder));
        Flow<Row> flow = Flow.read(folder.toString(), Sales.TYPE);
        for (String value : List.of("b", "\uffee", "😀")) {
            for (Condition condition : List.of(
                    col("region").eq(value),
                    col("region").ne(value),
                    col("region").lt(value),
                    col("region").ge(value))) {
                assertThat(ids(flow.filter(condition)))
                        .isEqualTo(ids(Sales.in(1, regions).filter(condition)));
            }
        }
    }

    @Test
    void folderWhoseValueDoesNotFitMakesBadRows() throws IOException {
        file("month=may/a.csv", "id\n1\n");
        assertThatThrownBy(() -> Flow.read(folder.toString(), MONTHS)
                        .filter(col("month").eq(5))
                        .count())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("month=may/a.csv:2", "\"may\" is not a whole number");
    }

    @Test
    void folderMayBeSpeltByTheFieldsPattern() throws IOException {
        file("day=01.05.2024/a.csv", "id\n1\n");
        RowType type =
                RowType.of(MONTHS.field(0), Field.required("day", Scalar.DATE).with(new Trait.Format("dd.MM.yyyy")));
        Flow.of(type, List.of(Row.of(type, 2L, LocalDate.of(2024, 5, 2))))
                .write(Csv.dataset(folder).partitionBy("day"));
        assertThat(folder.resolve("day=2024-05-02")).isDirectory();
        assertThat(texts(Flow.read(folder.toString(), type)))
                .containsExactly(List.of("1", "2024-05-01"), List.of("2", "2024-05-02"));
    }

    @Test
    void folderThatIsSpeltOutFillsOnlyAPartitionFieldOrOneThatTheFileLacks() throws IOException {
        file("id=7/month=3/a.csv", "id,extra\n1,x\n");
        for (RowType type : List.of(MONTHS, MONTHS.map(field -> field.without(Trait.Partition.class)))) {
            assertThat(texts(Flow.read(folder + "/id=7/month=3", type))).containsExactly(List.of("1", "3"));
            assertThat(texts(Flow.read(folder + "/id=7/month=3/a.csv", type))).containsExactly(List.of("1", "3"));
        }
        assertThat(Flow.read(folder + "/id=7/month=3").rowType().columns()).containsExactly("id", "extra");
    }

    @Test
    void withNoSchemaAKeyIsANumberOrDateOnlyIfNoSpellingIsLost() throws IOException {
        file("n=1/zip=007/day=2024-05-01/a.csv", "id\n1\n");
        file("n=__HIVE_DEFAULT_PARTITION__/zip=12/day=2024-05-02/a.csv", "id\n2\n");
        assertThat(Flow.read(folder).rowType()).hasToString("{id: long?, n: long?, zip: String, day: LocalDate}");
    }

    @Test
    void columnThatNoTypeHoldsInAllFilesIsNamed() {
        for (Type type : List.of(Scalar.INT64, Scalar.FLOAT64)) {
            Flow.of(RowType.of(Field.required("n", type)), List.of()).write(folder + "/" + type + ".parquet");
        }
        assertThatThrownBy(() -> Flow.read(folder))
                .hasMessageContainingAll("long.parquet", "\"n\" is long, but double");
    }

    @Test
    void fieldsThatCannotNameFoldersAreRefusedBeforeAnythingIsMade() {
        Flow<Row> secret = Flow.of(Sales.TYPE.map(field -> field.with(new Trait.Sensitive())), List.of());
        assertThatThrownBy(() -> secret.write(Parquet.dataset(folder))).hasMessageContaining("@Sensitive");
        assertThatThrownBy(() -> Sales.in(1, "a").write(Parquet.dataset(folder).partitionBy("regoin")))
                .hasMessageContaining("did you mean \"region\"");
        assertThatThrownBy(() -> Sales.in(1, "a").write(Parquet.dataset(folder).partitionBy("id", "region")))
                .hasMessageContaining("none in the files");
        assertThat(folder).isEmptyDirectory();
    }
}
