package dev.schemas.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfficeTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void start() {
        shell = new Shell(folder);
    }

    @Test
    void sheetAndRangeAreOptionsThatErrorsName() {
        shell.write("a.csv", "Stock,\nitem,count\nnut,1\nbolt,2\nTotal,3\n");
        shell.run("convert ~/a.csv ~/a.xlsx --no-header --out-no-header --sheet May")
                .done();
        assertThat(shell.run("head ~/a.xlsx").failed(1)).contains("--range A2");
        assertThat(shell.run("convert ~/a.xlsx - --to csv --sheet may --range A2 --skip-last-rows 1")
                        .done())
                .isEqualTo("item,count\nnut,1\nbolt,2\n");
        assertThat(shell.run("infer ~/a.xlsx --range A2:B4").done())
                .contains("String item", "long count", "Excel.file(", ".range(\"A2:B4\")");
    }

    @Test
    void otherSheetsAreReplacedOnlyOnRequest() {
        shell.write("a.csv", "n\n1\n");
        shell.run("convert ~/a.csv ~/a.xlsx --sheet May").done();
        assertThat(shell.run("convert ~/a.csv ~/a.xlsx --sheet June").failed(1)).contains("May", "--mode replace");
        shell.run("convert ~/a.csv ~/a.xlsx --sheet June --mode replace").done();
        assertThat(shell.run("convert ~/a.csv ~/a.xlsx --out-null x").failed(2)).contains("no effect");
    }

    @Test
    void elementIsAnOptionThatErrorsName() {
        shell.write("a.xml", "<r><car id='1'/><car id='2'/><van id='3'/><van id='4'/></r>");
        assertThat(shell.run("head ~/a.xml").failed(1)).contains("--element car");
        assertThat(shell.run("convert ~/a.xml - --to xml --element van --out-element vans/van")
                        .done())
                .contains("<vans>\n<van><id>3</id></van>\n");
        assertThat(shell.run("infer ~/a.xml --element van").done()).contains("long id", ".element(\"van\")");
    }
}
