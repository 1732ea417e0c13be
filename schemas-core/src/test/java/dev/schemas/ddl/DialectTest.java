package dev.schemas.ddl;

import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What can be said of DDL without a database. The JDBC tests run it on each one. */
class DialectTest {
    private static final Trait KEY = new Trait.Key();
    private static final Trait PARTITION = new Trait.Partition();
    private static final TableSchema ORDERS = new TableSchema(
            "orders",
            RowType.of(
                    required("id", Scalar.INT64).with(KEY),
                    required("placed_at", TimeType.INSTANT),
                    required("customer_id", Scalar.INT64).with(new Trait.Default("-1")),
                    required("country", Scalar.TEXT).with(PARTITION),
                    required("quantity", Scalar.INT32).with(new Trait.Min(BigDecimal.ONE)),
                    required("price", new DecimalType(12, 2)),
                    optional("referrer", Scalar.URI).with(new Trait.Comment("Who sent\n  the buyer."))));

    @Test
    void everyDialectHoldsAnOrdinaryTable() {
        assertThat(Dialects.all())
                .allSatisfy(dialect -> assertThat(dialect.problems(ORDERS)).isEmpty())
                .extracting(Dialect::name)
                .containsExactly("hive", "postgresql", "mysql", "sqlite", "h2", "duckdb", "vertica");
    }

    @Test
    void hiveTableIsExternalParquetWithPartitionsApart() {
        assertThat(Dialects.named("hive").script(ORDERS)).isEqualTo("""
                CREATE EXTERNAL TABLE `orders` (
                  `id` BIGINT NOT NULL DISABLE,
                  `placed_at` TIMESTAMP NOT NULL DISABLE,
                  `customer_id` BIGINT,
                  `quantity` INT NOT NULL DISABLE,
                  `price` DECIMAL(12,2) NOT NULL DISABLE,
                  `referrer` STRING COMMENT 'Who sent the buyer.',
                  PRIMARY KEY (`id`) DISABLE NOVALIDATE
                )
                PARTITIONED BY (
                  `country` STRING
                )
                STORED AS PARQUET;
                """);
    }

    @Test
    void verticaEnablesConstraintsAndSizesTextInBytes() {
        assertThat(Dialects.named("vertica").script(ORDERS))
                .contains("\"country\" VARCHAR(65000) NOT NULL", "PRIMARY KEY (\"id\") ENABLED", ">= 1) ENABLED");
        assertThat(script("vertica", required("code", Scalar.TEXT).with(new Trait.Length(0, 3))))
                .contains("VARCHAR(12)", "CHAR_LENGTH(\"code\") <= 3");
    }

    @Test
    void hiveQuotesNestedKeywordsAndKeepsCommentsText() {
        Field nested = required("user", RowType.of(required("from", TimeType.TIME), required("id", Scalar.UUID)));
        assertThat(script("hive", nested.with(new Trait.Comment("it's ${hiveconf:x}; c:\\"))))
                .contains("`user` STRUCT<`from`: STRING, `id`: STRING>")
                .contains("COMMENT 'it\\'s \\u0024{hiveconf:x}\\u003b c:\\\\'");
    }

    @Test
    void onlyPlainNamesAreFolded() {
        Field[] fields = {required("itemId", Scalar.INT32), required("Unit Price", Scalar.INT32)};
        assertThat(script("h2", fields)).contains("\"ITEMID\"", "\"Unit Price\"");
        assertThat(script("postgresql", fields)).contains("\"itemid\"", "\"Unit Price\"");
    }

    @Test
    void dotsQualifyATableNameUnlessQuoted() {
        SqlDialect h2 = (SqlDialect) Dialects.named("H2");
        assertThat(h2.tableName("sales.orders").parts()).containsExactly("SALES", "ORDERS");
        assertThat(h2.tableName("sales.\"a.\"\"b\"").parts()).containsExactly("SALES", "a.\"b");
        assertThat(h2.tableName("odd\"..").parts()).containsExactly("odd\"..");
    }

    static Stream<Object[]> unfit() {
        Field text = required("x", Scalar.TEXT);
        return Stream.of(
                new Object[] {"postgresql", required("x", TimeType.INSTANT.withDigits(9)), "keeps 6 digits"},
                new Object[] {"duckdb", required("x", TimeType.INSTANT.withDigits(9)), "keeps 6 digits"},
                new Object[] {"postgresql", text.withColumn("é".repeat(32)), "63 bytes"},
                new Object[] {"postgresql", text.withColumn("XMin"), "system column"},
                new Object[] {"postgresql", text.with(new Trait.Default("a\0")), "NUL"},
                new Object[] {"mysql", text.withColumn("a "), "ends with a space"},
                new Object[] {"mysql", required("x", new DecimalType(38, 31)), "30 decimal places"},
                new Object[] {"mysql", text.with(new Trait.Unique()).with(new Trait.Length(0, 800)), "3072"},
                new Object[] {"sqlite", required("x", Scalar.FLOAT64).with(new Trait.Default("NaN")), "null"},
                new Object[] {"h2", text.withColumn("ID"), "equal but for case"},
                new Object[] {"h2", optional("x", Scalar.INT32).with(KEY), "cannot hold null"},
                new Object[] {
                    "duckdb", required("x", new ListType(Scalar.TEXT, false)).with(KEY), "a key cannot be"
                },
                new Object[] {"vertica", text.with(new Trait.Length(0, 9_000_000)), "32000000"},
                new Object[] {"hive", text.withColumn("a.b"), "has a dot"},
                new Object[] {"hive", text.withColumn("Unit Price"), "with a space"},
                new Object[] {"hive", required("x", Scalar.FLOAT64).with(PARTITION), "partition"},
                new Object[] {"hive", required("x", RowType.of()), "without fields"});
    }

    @ParameterizedTest
    @MethodSource("unfit")
    void whatASystemCannotHoldIsAProblemWithARemedy(String name, Field field, String what) {
        TableSchema table = new TableSchema("t", RowType.of(required("id", Scalar.INT32), field));
        assertThat(Dialects.named(name).problems(table)).singleElement().satisfies(problem -> {
            assertThat(problem.path()).isEqualTo("x");
            assertThat(problem.what()).contains(what);
            assertThat(problem.remedy()).isNotBlank();
        });
        assertThatThrownBy(() -> Dialects.named(name).create(table))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining(what);
    }

    @Test
    void onlyPatternsThatEveryEngineReadsAlikeBecomeChecks() {
        assertThat(List.of("[A-Z]{2}-\\d+", "^(?:a|b)?\\.x$", "[^@ ]+@\\w+")).allMatch(PortableRegex::isPortable);
        assertThat(List.of("(?i)a", "\\p{L}+", "a++", "[^\\d]", "\\bword", "[a-z&&[^b]]", "a{300}", "(a)\\1"))
                .noneMatch(PortableRegex::isPortable);
    }

    @Test
    void unknownDialectGetsASuggestion() {
        assertThatThrownBy(() -> Dialects.named("postgres")).hasMessageContaining("did you mean \"postgresql\"");
    }

    @Test
    void serviceLoaderFindsAUsersDialect(@TempDir Path folder) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        Files.writeString(services.resolve(Dialect.class.getName()), Tiny.class.getName());
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Dialect tiny = Dialects.all(loader).get(7);
            assertThat(tiny.script(new TableSchema("t", RowType.of(required("a", Scalar.TEXT)))))
                    .isEqualTo("CREATE TABLE \"t\" (\n  \"a\" ANYTHING NOT NULL\n);\n");
            assertThat(tiny.problems(ORDERS)).extracting(Problem::path).contains("customer_id", "placed_at");
        }
    }

    public static final class Tiny extends SqlDialect {
        public Tiny() {
            super("tiny", new Limits(10, 10, 10, 1, 3));
        }

        @Override
        public String columnType(Field field) {
            return "ANYTHING";
        }
    }

    private static String script(String dialect, Field... fields) {
        return Dialects.named(dialect).script(new TableSchema("t", RowType.of(fields)));
    }
}
