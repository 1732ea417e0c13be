package dev.schemas.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command on the servers that .ci/servers starts. */
class ServersTest {
    private final String table = "cli_" + UUID.randomUUID().toString().replace("-", "");

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() {
        shell = new Shell(folder);
        shell.write("old.csv", "id,day,region\n1,2024-05-01,north\n2,2024-05-02,south\n");
        shell.write("new.csv", "id,day,region\n3,2024-05-03,south\n");
    }

    private static String url(String variable) {
        String url = System.getenv(variable);
        assumeTrue(url != null || System.getenv("CI") != null, variable + " is not set");
        return requireNonNull(url, variable);
    }

    @Test
    void mongoCollectionIsLoadedQueriedAndTurnedIntoARecord() {
        String server = url("SCHEMAS_TEST_MONGODB");
        String mongo = server + "/" + table;
        try (MongoClient client = MongoClients.create(server)) {
            try {
                shell.run("convert ~/old.csv " + mongo + " --table sales --mode upsert --key id")
                        .done();
                assertThat(shell.run("convert ~/new.csv " + mongo + " --table sales")
                                .failed(1))
                        .contains("--mode append");
                shell.run("convert ~/new.csv " + mongo + " --table sales --mode upsert --key id")
                        .done();
                assertThat(client.getDatabase(table).getCollection("sales").countDocuments())
                        .isEqualTo(3);

                String read = "convert " + mongo + " - --to csv --table sales --query";
                assertThat(shell.run(read, "{\"id\": 3}").done())
                        .matches("_id,id,day,region\n\\w{24},3,2024-05-03T00:00:00Z,south\n");
                assertThat(shell.run(read, "[{$count: 'n'}]").done()).isEqualTo("n\n3\n");
                assertThat(shell.run(read, "{id: 1}, {id: 2}").failed(2)).contains("--query takes a filter");
                assertThat(shell.run("infer " + mongo + " --table sales").done())
                        .contains("record Sales", "\"_id\"", "String region");
                assertThat(shell.run("head " + mongo.replace("//", "//ann:hunter2@") + " --table sales")
                                .failed(1))
                        .contains("authenticat")
                        .doesNotContain("hunter2");
            } finally {
                client.getDatabase(table).drop();
            }
        }
    }

    @Test
    void hiveTableIsLoadedByPartitionReadAndTurnedIntoARecord() throws SQLException {
        String hive = url("SCHEMAS_TEST_HIVE");
        String target = " " + hive + " --table " + table;
        try {
            shell.run("convert ~/old.csv" + target + " --partition-by region").done();
            assertThat(shell.run("convert ~/new.csv" + target).failed(1)).contains("--mode replace-partitions");
            assertThat(shell.run("convert ~/new.csv" + target + " --mode upsert")
                            .failed(2))
                    .contains("Hive");
            shell.run("convert ~/new.csv" + target + " --mode replace-partitions")
                    .done();

            assertThat(shell.query(hive, "SELECT * FROM " + table))
                    .containsExactly("1|2024-05-01|north", "3|2024-05-03|south");
            assertThat(shell.run("convert " + hive + " - --to csv --table " + table)
                            .done())
                    .isEqualTo("id,day,region\n1,2024-05-01,north\n3,2024-05-03,south\n");
            assertThat(shell.run("head " + hive + " --to csv --query", "SELECT day FROM " + table + " WHERE id = 3")
                            .done())
                    .isEqualTo("day\n2024-05-03\n");
            assertThat(shell.run("infer" + target).done())
                    .containsPattern("LocalDate>? day")
                    .containsPattern("@Partition .*String>? region");
        } finally {
            shell.query(hive, "DROP TABLE IF EXISTS " + table);
        }
    }

    @Test
    void postgresqlTableRejectsARowIsReadAndTurnedIntoARecord() throws SQLException {
        String postgres = url("SCHEMAS_TEST_POSTGRESQL");
        String target = " " + postgres + " --table " + table;
        shell.query(
                postgres,
                "CREATE TABLE " + table + " (id BIGINT PRIMARY KEY, day DATE, region TEXT CHECK (region <> 'north'))");
        try {
            assertThat(shell.run("convert ~/old.csv" + target + " --rejects ~/bad.jsonl")
                            .failed(0))
                    .contains("rejected 1 row");

            assertThat(shell.read("bad.jsonl")).contains("check constraint", "north");
            assertThat(shell.run("convert " + postgres + " - --to csv --table " + table)
                            .done())
                    .isEqualTo("id,day,region\n2,2024-05-02,south\n");
            assertThat(shell.run("infer" + target).done()).contains("@Key long id");
        } finally {
            shell.query(postgres, "DROP TABLE " + table);
        }
    }
}
