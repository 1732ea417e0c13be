package manual;

import static manual.ReadingSchema.READING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Format;
import dev.schemas.annotation.Schema;
import dev.schemas.csv.Csv;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvManualTest {
    // snippet: record
    @Schema
    record Reading(
            String meter,
            @Format("dd.MM.yyyy") LocalDate takenOn,
            @Decimal(precision = 9, scale = 2) BigDecimal kwh,
            Optional<String> remark) {}
    // end snippet

    @Test
    void aSavedFileIsReadAndWritten(@TempDir Path folder) throws IOException {
        Path in = Files.writeString(
                folder.resolve("readings.csv"),
                "Readings 2024\r\n\r\nMeter;Taken on;kWh;Site\r\nS\u00FCd;03.04.2024;1.234,5;7\r\nEnd of report\r\n",
                StandardCharsets.ISO_8859_1);
        Path out = folder.resolve("out.csv");
        // snippet: options
        Csv source = Csv.file(in).charset("windows-1252").skipLastLines(1).allowMissing(READING.remark);
        Flow<Reading> readings = Flow.read(source, READING);
        readings.write(Csv.file(out).nullValues("NA"));
        // end snippet
        assertThat(readings.toList())
                .isEqualTo(List.of(new Reading(
                        "S\u00FCd", LocalDate.of(2024, 4, 3), new BigDecimal("1234.50"), Optional.empty())));
        assertThat(out)
                .usingCharset(StandardCharsets.UTF_8)
                .hasContent("meter,taken_on,kwh,remark\nS\u00FCd,03.04.2024,1234.50,NA\n");
    }

    @Test
    void typesAreInferred(@TempDir Path folder) throws IOException {
        Path in = Files.writeString(folder.resolve("towns.csv"), "zip,people\n0150,700000\n5003,NA\n");
        // snippet: inference
        Flow<Row> sampled = Flow.read(in);
        Flow<Row> scanned = Flow.read(Csv.file(in).inferFromAllRows());
        // end snippet
        assertThat(sampled.rowType()).hasToString("{zip: String?, people: long?}");
        assertThat(scanned.rowType()).hasToString("{zip: String, people: long?}");
    }
}
