package dev.schemas.jdbc;

import static dev.schemas.jdbc.Drive.read;
import static dev.schemas.jdbc.Drive.row;
import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Rejects;
import dev.schemas.error.ValidationException;
import dev.schemas.io.FilterHint;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.io.SplitReader;
import dev.schemas.type.Comparison;
import dev.schemas.type.DecimalType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadTest extends OnEachDatabase {
    private static final RowType ITEM = RowType.of(required("id", Scalar.INT32), optional("unit_name", Scalar.TEXT));

    @BeforeEach
    void fill() throws SQLException {
        database.run(
                "CREATE TABLE items (ID BIGINT PRIMARY KEY, UnitName VARCHAR(9), price DECIMAL(9,2), stock INT)",
                "INSERT INTO items VALUES (1, 'Oak', 1.50, NULL), (2, NULL, 2.25, 5), (3, 'ash', 3.00, 0)");
    }

    @Test
    void queryTakesParametersAsValues() throws Exception {
        String sql = "SELECT * FROM items WHERE id > ? OR unitname = ? ORDER BY id DESC";
        assertThat(read(Jdbc.query(database.url, sql, 1, "' OR ''='"), ITEM))
                .containsExactly(row(3, "ash"), row(2, null));
    }

    @Test
    void usersStatementIsReadAndLeftOpen() throws Exception {
        try (PreparedStatement statement = database.connection.prepareStatement("SELECT * FROM items WHERE id = ?")) {
            statement.setInt(1, 3);
            assertThat(read(Jdbc.query(statement), ITEM)).containsExactly(row(3, "ash"));
            assertThat(statement.isClosed()).isFalse();
        }
    }

    @Test
    void aggregatesAreReadIntoTheDeclaredTypes() throws Exception {
        Source sums = Jdbc.query(database.url, "SELECT SUM(id) AS ids, SUM(price) AS total FROM items");
        assertThat(read(sums, RowType.of(required("ids", Scalar.INT64), required("total", new DecimalType(9, 2)))))
                .containsExactly(row(6L, new BigDecimal("6.75")));
    }

    @Test
    void schemaIsFoundFromMetadata() {
        assertThat(database.table("items").discover().fields())
                .extracting(
                        field -> field.toString().toLowerCase(Locale.ROOT) + (field.has(Trait.Key.class) ? " key" : ""))
                .startsWith("id: long key", "unitname: string?", "price: decimal(9, 2)?");
    }

    @Test
    void missingTableAndColumnGetSuggestions() {
        assertThatThrownBy(() -> read(database.table("itemz"), ITEM))
                .isInstanceOf(ValidationException.class)
                .message()
                .containsIgnoringCase("did you mean \"items\"");
        assertThatThrownBy(() -> read(database.table("items"), RowType.of(required("prise", Scalar.TEXT))))
                .hasMessageContaining("did you mean");
    }

    @Test
    void badRowsAreRejectedWithTheirNumbers() throws Exception {
        RowType type = RowType.of(required("price", Scalar.INT32), required("stock", Scalar.INT32));
        List<String> rejected = new ArrayList<>();
        assertThat(read(database.table("items"), ScanRequest.all(type), (ordinal, bad) -> rejected.add(bad.message())))
                .containsExactly(row(3, 0));
        assertThat(rejected).hasSize(2);
        assertThat(rejected.get(1)).contains("table items", "row 2", "2.25");
    }

    @Test
    void filtersArePushedDownOnlyWhereTheyMeanTheSame() throws Exception {
        RowType type = RowType.of(
                ITEM.field(0), ITEM.field(1), required("stock", Scalar.INT32).with(new Trait.Default("9")));
        assertThat(ids(type, new FilterHint(0, Comparison.GE, 2))).containsExactly(2, 3);
        assertThat(ids(type, new FilterHint(1, Comparison.EQ, "ash"))).containsExactly(3);
        assertThat(ids(type, new FilterHint(2, Comparison.GT, 6))).containsExactly(1);
        assertThat(ids(type, new FilterHint(1, Comparison.LT, "a"))).containsExactly(1, 2, 3);
    }

    private List<Object> ids(RowType type, FilterHint hint) throws IOException {
        return read(database.table("items"), new ScanRequest(type, Set.of(0), List.of(hint)), Rejects.THROW).stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Test
    void patternAppliesToTextColumnsOnly() throws Exception {
        database.run("CREATE TABLE t (a VARCHAR(10), b DATE)");
        Trait format = new Trait.Format("dd/MM/yyyy");
        RowType type = RowType.of(
                required("a", Scalar.DATE).with(format),
                required("b", Scalar.DATE).with(format));
        List<List<Object>> rows = List.of(row(LocalDate.of(2024, 5, 1), LocalDate.of(2024, 5, 2)));
        Drive.write(database.table("t"), type, rows);
        assertThat(database.select("SELECT a, b FROM t")).containsExactly("01/05/2024|2024-05-02");
        assertThat(read(database.table("t"), type)).isEqualTo(rows);
    }

    @Test
    void jsonTakesFormerNamesAndDefaultsAndRejectsWhatIsNotJson() throws Exception {
        database.run(
                "CREATE TABLE t (doc VARCHAR(99))",
                "INSERT INTO t VALUES ('{\"old\": 1, \"extra\": [{}]}'), ('{\"n\": 1'), ('[]'), ('{\"n\": 2.5}')");
        Type doc = RowType.of(
                required("n", Scalar.INT32).with(new Trait.RenamedFrom(List.of("old"))),
                required("unit", Scalar.TEXT).with(new Trait.Default("kg")));
        List<Long> rejected = new ArrayList<>();
        assertThat(read(
                        database.table("t"),
                        ScanRequest.all(RowType.of(required("doc", doc))),
                        (ordinal, bad) -> rejected.add(bad.origin().number())))
                .containsExactly(row(Map.of("n", 1, "unit", "kg")));
        assertThat(rejected).containsExactly(2L, 3L, 4L);
    }

    @Test
    void splitsAreSerializable() throws Exception {
        Scan scan = database.table("items").plan(ScanRequest.all(ITEM));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(List.of(scan, database.table("items").upsert()));
        }
        List<?> copy = (List<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        try (SplitReader reader = ((Scan) copy.get(0)).splits().get(0).open(Drive.CONTEXT)) {
            assertThat(reader.next().next(Rejects.THROW).size()).isEqualTo(3);
        }
    }
}
