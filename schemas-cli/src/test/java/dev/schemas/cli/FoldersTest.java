package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
    @TempDir
    Path folder;

    @Test
    void writesPartitionsAndAddsToThemOnlyWhenTold() throws SQLException {
        Shell shell = new Shell(folder);
        shell.write("a.csv", "id,land\n1,DE\n2,FR\n");
        shell.write("b.csv", "id,land\n3,DE\n");
        shell.run("convert ~/a.csv ~/set --partition-by land").done();
        assertThat(shell.run("convert ~/b.csv ~/set --partition-by land").failed(1))
                .contains("--mode append", "--mode replace-partitions");
        shell.run("convert ~/b.csv ~/set --partition-by land --mode replace-partitions")
                .done();

        assertThat(shell.query("jdbc:duckdb:", "SELECT id, land FROM '~/set/*/*.parquet' ORDER BY id"))
                .containsExactly("2|FR", "3|DE");
        assertThat(shell.run("head ~/set --to csv").done()).isEqualTo("id,land\n3,DE\n2,FR\n");
    }

    @Test
    void aFolderTakesAFormatAndItsOptions() throws SQLException {
        Shell shell = new Shell(folder).input("id,land\n1,DE\n");
        shell.run("convert - ~/set/ --from csv --to csv.gz --out-delimiter ;").done();
        assertThat(shell.query("jdbc:duckdb:", "FROM read_csv('~/set/*.csv.gz', delim = ';')"))
                .containsExactly("1|DE");
    }
}
