package dev.schemas.processor;

import static dev.schemas.processor.Compiling.messages;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compilation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocksTest {
    private static final String ACCEPT = "-Aschemas.lock.update=true";

    @TempDir
    Path locks;

    @Test
    void missingLockIsCreatedAndAnUnchangedSchemaAddsNothing() throws IOException {
        Compilation first = compile("@Schema record A(int id, @Min(1.5) double size) {}");
        assertThat(messages(compile("@Schema record A(@Min(1.5) double size, int id) {}")))
                .isEmpty();
        assertThat(files()).containsExactly("v1.json");
        assertThat(Compiling.resource(first, "A", "schema.json")).hasValue(read("v1.json"));
    }

    @Test
    void lockOfVersionOneStillHoldsItsRecord() throws IOException {
        Files.writeString(Files.createDirectory(locks.resolve("shop.A")).resolve("v1.json"), """
                {
                  "version": 1,
                  "table": "a",
                  "record": "shop.A",
                  "fields": [
                    {"name": "orderId", "column": "order_id", "type": "int64", "key": true},
                    {"name": "note", "type": "text", "nullable": true}
                  ]
                }
                """);
        assertThat(messages(compile("@Schema record A(@Key long orderId, Optional<String> note) {}")))
                .isEmpty();
        assertThat(files()).containsExactly("v1.json");
        assertThat(messages(compile("@Schema record A(@Key int orderId, Optional<String> note) {}")))
                .singleElement()
                .asString()
                .contains("v1.json");
    }

    @Test
    void compatibleChangeAddsAVersionWithStatementsForEachTarget() throws IOException {
        compile("@Schema(targets = {\"h2\", \"hive\"}) record A(int id) {}");
        assertThat(messages(
                        compile("@Schema(targets = {\"h2\", \"hive\"}) record A(int id, Optional<String> note) {}")))
                .isEmpty();
        assertThat(files()).containsExactly("v1.json", "v2.h2.sql", "v2.hive.sql", "v2.json");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int id           | int id, int b    | {X}    | {X}
            long b           | int b            | {X}    | {X}
            Kind b           | Kind b           | {X, Y} | {X}
            Optional<Long> b | long b           | {X}    | {X}
            int b            | @Key int b       | {X}    | {X}
            int id, int b    | int id, @Partition int b | {X} | {X}
            """)
    void breakingChangeFailsEachBuildUntilItIsAccepted(
            String before, String after, String kindsBefore, String kindsAfter) throws IOException {
        compile("enum Kind " + kindsBefore + " @Schema record A(" + before + ") {}");
        String changed = "enum Kind " + kindsAfter + "\n@Schema record A(" + after + ") {}";
        for (int build = 0; build < 2; build++) {
            assertThat(messages(compile(changed)))
                    .singleElement()
                    .asString()
                    .startsWith("2: [SCH401] A")
                    .contains("breaks data stored under v1.json: ")
                    .endsWith("To accept this, compile once with " + ACCEPT);
        }
        assertThat(files()).containsExactly("v1.json");
        assertThat(messages(compile(changed, ACCEPT))).isEmpty();
        assertThat(messages(compile(changed))).isEmpty();
        assertThat(files()).contains("v2.json").doesNotContain("v3.json");
    }

    @Test
    void mistakeInAnotherSchemaLeavesEveryLockAsItWas() throws IOException {
        compile("@Schema record A(int id) {}");
        assertThat(messages(compile("@Schema record A(long id) {} @Schema record B(Object o) {}")))
                .hasSize(1);
        assertThat(files()).containsExactly("v1.json");
    }

    @Test
    void damagedLockIsAnErrorAndIsNotOverwritten() throws IOException {
        compile("@Schema record A(int id) {}");
        Path lock = Files.writeString(locks.resolve("shop.A/v1.json"), "{\"version\": 7}");
        assertThat(messages(compile("@Schema record A(int id) {}", ACCEPT)))
                .containsExactly(
                        "1: [SCH402] the schema lock " + lock + " cannot be used: schema document: it has version 7,"
                                + " but this release of Schemas reads version 1");
        assertThat(lock).hasContent("{\"version\": 7}");
    }

    @Test
    void whatStatementsCannotDoIsAWarningAndHeadsTheScript() throws IOException {
        compile("@Schema(targets = \"hive\") record A(int id, int old) {}");
        assertThat(messages(
                        compile("@Schema(targets = \"hive\") record A(int id,\n@RenamedFrom(\"old\") int fresh) {}")))
                .singleElement()
                .asString()
                .startsWith("2: [SCH403] v2.hive.sql needs more than its statements: fresh: ");
        assertThat(read("v2.hive.sql")).startsWith("-- fresh: ");
    }

    @ParameterizedTest
    @CsvSource({"h2, jdbc:h2:mem:", "sqlite, jdbc:sqlite::memory:", "duckdb, jdbc:duckdb:"})
    void generatedStatementsRunAndKeepTheRows(String dialect, String url) throws Exception {
        String head = "@Schema(table = \"my order\", targets = \"" + dialect
                + "\") record A(@Key @Column(\"the key\") int id, int select, ";
        Compilation first = compile("/** @param text it's -- \"a\"; comment */" + head
                + "@Column(\"größe \\\"x\\\"\") @Default(\"it's; \\\\ ü\") String text) {}");
        assertThat(messages(compile("/** @param added 'new' */" + head
                        + "@Column(\"名 前\") @RenamedFrom(\"größe \\\"x\\\"\") @Default(\"it's; \\\\ ü\") String text,"
                        + " @Column(\"a'b\") @Default(\"'); --\") String added) {}")))
                .isEmpty();
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            run(statement, Compiling.resource(first, "A", dialect + ".sql").orElseThrow());
            statement.execute("INSERT INTO \"my order\" (\"the key\", \"" + (dialect.equals("h2") ? "SELECT" : "select")
                    + "\") VALUES (1, 2)");
            run(statement, read("v2." + dialect + ".sql"));
            try (ResultSet row = statement.executeQuery("SELECT \"名 前\", \"a'b\" FROM \"my order\"")) {
                assertThat(row.next()).isTrue();
                assertThat(List.of(row.getString(1), row.getString(2))).containsExactly("it's; \\ ü", "'); --");
            }
        }
    }

    private static void run(Statement statement, String script) throws SQLException {
        for (String sql : script.split(";\n", -1)) {
            if (!sql.isEmpty()) {
                statement.execute(sql);
            }
        }
    }

    private Compilation compile(String source, String... options) {
        return Compiling.compile(
                source,
                Stream.concat(Stream.of("-Aschemas.lock=" + locks), Stream.of(options))
                        .toArray(String[]::new));
    }

    private String read(String name) throws IOException {
        return Files.readString(locks.resolve("shop.A").resolve(name));
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(locks.resolve("shop.A"))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
