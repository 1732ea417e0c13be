package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseTest {
    private static final String SQLITE = "jdbc:sqlite:~/shop.db";
    private static final String PASSWORD = "s3cr&t;pass=%zz";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() {
        shell = new Shell(folder);
        shell.write("old.csv", "id,name\n1,a\n2,b\n");
        shell.write("new.csv", "id,name,size\n2,c,\n3,d,5\n");
        shell.write(
                "old.json", shell.run("infer ~/old.csv --json --name Orders").done());
        shell.write(
                "new.json", shell.run("infer ~/new.csv --json --name Orders").done());
    }

    @Test
    void loadsATableAndChangesItOnlyWhenTold() throws SQLException {
        shell.query(SQLITE, "CREATE TABLE orders (id INTEGER PRIMARY KEY, name TEXT, size INTEGER)");
        shell.run("convert ~/old.csv " + SQLITE + " --table orders").done();
        assertThat(shell.run("convert ~/new.csv " + SQLITE + " --table orders").failed(1))
                .contains("say --mode append, --mode replace or --mode upsert");
        shell.run("convert ~/new.csv " + SQLITE + " --schema ~/new.json --mode upsert")
                .done();
        assertThat(shell.query(SQLITE, "SELECT * FROM orders")).containsExactly("1|a|null", "2|c|null", "3|d|5");
        assertThat(shell.run("head " + SQLITE + " --to csv --query", "SELECT name FROM orders WHERE id > 2")
                        .done())
                .isEqualTo("name\nd\n");
    }

    @Test
    void printedStatementsCreateAndMigrateATable() throws SQLException {
        String h2 = "jdbc:h2:~/shop";
        shell.query(
                h2,
                shell.input(shell.read("old.json")).run("ddl - --dialect h2").done());
        shell.query(h2, "INSERT INTO orders VALUES (1, 'a')");
        shell.query(
                h2, shell.run("diff ~/old.json ~/new.json --dialect h2 --check").done());
        assertThat(shell.query(h2, "SELECT id, name, size FROM orders")).containsExactly("1|a|null");
    }

    @Test
    void diffWarnsOfLostDataAndFailsOnRequest() {
        assertThat(shell.run("diff ~/new.json ~/old.json --dialect postgresql").failed(0))
                .contains("drops data: size");
        shell.write(
                "strict.json",
                shell.input("id,name,size\n1,a,2\n")
                        .run("infer - --from csv --json --name Orders")
                        .done());
        Shell.Result result = shell.run("diff ~/old.json ~/strict.json --check");
        assertThat(result.status()).isOne();
        assertThat(result.out()).startsWith("breaking: size");
        assertThat(shell.run("ddl ~/old.json --dialect postgres").failed(2)).contains("did you mean \"postgresql\"");
    }

    @Test
    void passwordsComeFromTheEnvironmentAndEachStaysWithItsDatabase() throws SQLException {
        String guarded = "jdbc:h2:~/guarded;USER=ann";
        shell.variable("SCHEMAS_PASSWORD", PASSWORD)
                .run("convert ~/old.csv " + guarded + " --table orders")
                .done();
        shell.run("convert " + guarded + " jdbc:h2:~/open --table orders --out-table copied")
                .done();
        assertThat(shell.query("jdbc:h2:~/open", "SELECT * FROM copied")).containsExactly("1|a", "2|b");

        shell.variable("SCHEMAS_OUT_PASSWORD", "other")
                .run("convert " + guarded + " jdbc:h2:~/second;USER=bob --table orders")
                .done();
        assertThat(shell.query("jdbc:h2:~/second;USER=bob;PASSWORD=other", "SELECT count(*) FROM orders"))
                .containsExactly("2");

        Shell.Result wrong =
                shell.variable("SCHEMAS_PASSWORD", "hunter2").run("head " + guarded + " --table orders --verbose");
        assertThat(wrong.status()).isOne();
        assertThat(wrong.err()).contains("Wrong user name or password").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "head URL",
                "head URL --table none -v",
                "URL",
                "head ~/old.csv URL",
                "head ~/old.csv -n URL",
                "head ~/old.csv --from URL",
                "head ~/old.csv --url=URL",
                "head ~/old.csv --password hunter2",
                "head ~/old.csv --password=hunter2",
                "ddl URL --dialect h2 -v",
                "convert ~/old.csv URL --table t --rejects URL",
                "validate ~/old.csv --schema=URL -v",
                "head ~/old.csv --delimiter URL",
                "head jdbc:nothing://ann:hunter2@place/db --table t -v",
                "head nothing://ann:hunter2@place/db -v",
                "head JDBC:nothing:x;password=hunter2 -v"
            })
    void noErrorRepeatsAPassword(String line) {
        Shell.Result result = shell.run(line.replace("URL", "jdbc:h2:~/db;PASSWORD=hunter2"));
        assertThat(result.status()).isPositive();
        assertThat(result.err() + result.out()).isNotEmpty().doesNotContain("hunter2");
    }

    @Test
    void aMissingDriverNamesTheWayToAddOne() {
        assertThat(shell.run("head jdbc:nothing:db --table t").failed(1)).contains("SCHEMAS_CLASSPATH");
    }
}
