package dev.schemas.examples.nightly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.examples.Scratch;
import dev.schemas.examples.nightly.may.NightlyInMay;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NightlyTest {
    private static final String MAY = """
            Note;Day;SKU;Quantity;Price
            N1;30.05.2024;pen;3;1,50
            N2;31.05.2024;ink;1;1.200,00
            N3;31.05.2024;quill;1;9,00
            N4;31.05.2024;pen;0;1,50
            """;
    private static final String JUNE = """
            Note;Day;SKU;Quantity;Unit Cost;Carrier
            N5;01.06.2024;pen;3000000000;1,40;Rail
            """;
    private static final String SPOILT = """
            Note;Day;SKU;Quantity;Unit Cost;Carrier
            N5;01.06.2024;pen;1;1,40;
            N5;01.06.2024;pen;2;1,40;
            N6;31.06.2024;pen;1;1,40;
            N7;01.06.2024;pen;many;1,40;
            N8;01.06.2024;pen;1;1,405;
            """;

    @TempDir
    Path folder;

    /** One story, since each statement on Hive is slow. */
    @Test
    void receiptsSurviveARerunChangedColumnsAndASpoiltFile() throws Exception {
        Path may = gzip("may", MAY);
        Path june = gzip("june", JUNE);
        Path spoilt = gzip("spoilt", SPOILT);
        Path rejects = folder.resolve("rejects.csv");
        try (Scratch postgres = Scratch.postgres();
                Scratch hive = Scratch.hive()) {
            postgres.run(
                    "CREATE TABLE products (sku VARCHAR(20) PRIMARY KEY, category TEXT, stock INT)",
                    "INSERT INTO products VALUES ('pen', 'tools', 1), ('ink', 'supplies', 2)");

            for (int run = 0; run < 2; run++) {
                NightlyInMay.run(may, rejects, postgres.url(), hive.url());
                assertThat(hive.select("SELECT * FROM receipts"))
                        .containsExactlyInAnyOrder(
                                "N1|pen|tools|3|1.50|2024-05-30", "N2|ink|supplies|1|1200.00|2024-05-31");
            }
            assertThat(Files.readAllLines(rejects))
                    .satisfiesExactly(
                            header -> assertThat(header).startsWith("version,source,line"),
                            row -> assertThat(row).contains(",4,", "the product is known", "quill"),
                            row -> assertThat(row).contains(",5,", "@Min(1)", "N4;31.05.2024;pen;0;1,50"));

            assertThatThrownBy(() -> NightlyInMay.run(june, rejects, postgres.url(), hive.url()))
                    .isInstanceOf(ValidationException.class)
                    .hasMessageContainingAll("no column \"price\"", "@RenamedFrom");
            Nightly.main(new String[] {june.toString(), rejects.toString(), postgres.url(), hive.url()});
            String query = "SELECT note, quantity, unit_cost, carrier, `day` FROM receipts";
            List<String> loaded = List.of(
                    "N1|3|1.50|null|2024-05-30", "N2|1|1200.00|null|2024-05-31", "N5|3000000000|1.40|Rail|2024-06-01");
            assertThat(hive.select(query)).containsExactlyInAnyOrderElementsOf(loaded);

            assertThatThrownBy(() -> Nightly.run(spoilt, rejects, postgres.url(), hive.url()))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("budget");
            assertThat(hive.select(query)).containsExactlyInAnyOrderElementsOf(loaded);

            postgres.run("INSERT INTO products VALUES ('quill', 'tools', 0)");
            Nightly.run(may, rejects, postgres.url(), hive.url());
            assertThat(hive.select(query)).hasSize(4).containsAll(loaded).contains("N3|1|9.00|null|2024-05-31");
            assertThat(hive.select("SHOW PARTITIONS receipts"))
                    .containsExactly("day=2024-05-30", "day=2024-05-31", "day=2024-06-01");
        }
    }

    private Path gzip(String name, String text) throws IOException {
        Path file = folder.resolve(name + ".csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(UTF_8));
        }
        return file;
    }
}
