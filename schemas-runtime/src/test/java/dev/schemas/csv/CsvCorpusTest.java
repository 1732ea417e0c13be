package dev.schemas.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.schemas.Flow;
import dev.schemas.file.DataFile;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that others wrote. */
class CsvCorpusTest extends CsvFixture {
    private static Path corpus(String name) {
        Path root = Path.of(System.getProperty("corpus", "corpus"));
        assumeTrue(Files.isDirectory(root) || System.getenv("CI") != null, "no corpus at " + root);
        return root.resolve(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "comma_in_quotes",
                "empty",
                "empty_crlf",
                "escaped_quotes",
                "json",
                "newlines",
                "newlines_crlf",
                "quotes_and_newlines",
                "simple",
                "simple_crlf",
                "utf8"
            })
    void csvSpectrumGivesItsExpectedJson(String name) throws IOException {
        Csv csv = Csv.file(corpus("csv/csv-spectrum/csvs/" + name + ".csv"));
        RowType type = csv.discover().map(field -> Field.required(field.column(), Scalar.TEXT));
        List<Map<String, Object>> read = Flow.read(csv, type).toList().stream()
                .map(row -> type.columns().stream().collect(Collectors.toMap(column -> column, row::get)))
                .toList();
        assertThat(read)
                .isEqualTo(new ObjectMapper()
                        .readValue(
                                corpus("csv/csv-spectrum/json/" + name + ".json")
                                        .toFile(),
                                List.class));
    }

    @ParameterizedTest
    @CsvSource({
        "football/results.csv,49520",
        "football/shootouts.csv,683",
        "billboard.csv,317",
        "Cars93.csv,93",
        "nyc-taxi/taxis.csv,6500",
        "nyc-taxi/taxi_zones.csv,263",
        "eurostat/migr_emi2.tsv.gz,15268",
        "eurostat/nama_10r_2gdp.tsv,2564",
        "nycflights13/airlines.csv,16",
        "nycflights13/airports.csv,1458",
        "nycflights13/planes.csv,3322",
        "nycflights13/weather.csv.gz,26115",
        "nycflights13/flights.csv.gz,336776"
    })
    void realFilesReadWholeWithTheValuesThatFastCsvSees(String name, int rows) throws IOException {
        Flow<dev.schemas.Row> flow = Flow.read(corpus("real/" + name));
        try (InputStream in = new DataFile(corpus("real/" + name).toString()).stream();
                CsvReader<CsvRecord> judge = CsvReader.builder()
                        .fieldSeparator(name.contains(".tsv") ? '\t' : ',')
                        .ofCsvRecord(in)) {
            Iterator<CsvRecord> records = judge.iterator();
            assertThat(flow.rowType().columns())
                    .isEqualTo(records.next().getFields().stream()
                            .map(String::strip)
                            .toList());
            AtomicInteger count = new AtomicInteger();
            flow.forEach(row -> {
                CsvRecord expected = records.next();
                for (int i = 0; i < expected.getFieldCount(); i++) {
                    if (!spells(expected.getField(i), row.get(i))) {
                        throw new AssertionError(expected + " was read as " + row);
                    }
                }
                count.incrementAndGet();
            });
            assertThat(count).hasValue(rows);
        }
    }

    @Test
    void filesInAnotherEncodingNameTheOptionThatReadsThem() {
        Csv events = Csv.file(corpus("real/campaign-events-windows1252.csv"));
        assertThatThrownBy(() -> Flow.read(events).count()).hasMessageContaining("charset");
        assertThat(rows(Flow.read(events.charset("windows-1252")))).hasSize(74);
        Csv cities = Csv.file(corpus("real/eurostat/urb_cpop1.csv.gz"));
        assertThatThrownBy(() -> Flow.read(cities).count()).hasMessageContaining("charset");
        assertThat(rows(Flow.read(cities.charset("windows-1252").nullValues(":"))))
                .hasSize(53_500)
                .startsWith(row(2009L, "Belgium", "Population on the 1st of January, total", 10_753_080L, null));
    }

    @Test
    void filesWithTitlesAndNotesNameTheOptionsThatReadThem() {
        Csv states = Csv.file(corpus("real/va-education-fy10-title-lines.csv"));
        assertThatThrownBy(states::discover).hasMessageContaining("skipLines(2)");
        assertThat(read(states.skipLastLines(2), text("state_abbreviate"), number("total")))
                .hasSize(53)
                .startsWith(row("AL", 19_582));

        Csv ages = Csv.file(corpus("real/european/de-mean-age-utf8.csv"));
        assertThatThrownBy(ages::discover).hasMessageContainingAll("skipLines(7)", "noHeader()");
        assertThatThrownBy(() -> Flow.read(ages.skipLines(7).noHeader()).count())
                .hasMessageContaining("skipLastLines");

        Csv areas = Csv.file(corpus("real/european/de-area-by-district-latin1.csv"));
        assertThatThrownBy(areas::discover).hasMessageContainingAll("skipLines(6)", "noHeader()");
        assertThat(rows(Flow.read(areas.skipLines(6)
                        .noHeader()
                        .skipLastLines(22)
                        .charset("ISO-8859-1")
                        .nullValues("-"))))
                .startsWith(row(LocalDate.of(2015, 12, 31), "DG", "Deutschland", 357_385.71));
    }

    private static boolean spells(String cell, Object value) {
        if (value == null) {
            return cell.isEmpty() || cell.equals("NA");
        }
        if (value instanceof Number number) {
            return Double.parseDouble(cell) == number.doubleValue();
        }
        if (value instanceof LocalDateTime clock) {
            return LocalDateTime.parse(cell.replace(' ', 'T')).equals(clock);
        }
        return value instanceof Boolean ? cell.equalsIgnoreCase(value.toString()) : cell.equals(value.toString());
    }
}
