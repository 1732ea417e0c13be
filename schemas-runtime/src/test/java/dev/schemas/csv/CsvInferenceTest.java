package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CsvInferenceTest extends CsvFixture {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 -20 NA | long
            1 2.5 1e3 NaN | double
            10.357019999999999 0.1 | double
            0.12345678901234567890 | String
            9007199254740993 0.5 | String
            9007199254740993 | long
            99999999999999999999 | String
            007 12 | String
            +4712345678 | String
            NA NULL | String
            TRUE false | boolean
            yes no | String
            0 1 | long
            1,5 1.234,5 | double
            1,234,567 12 | long
            1,234 12 | String
            1.5 2,5 | String
            192.168.100.200 | String
            20240501 | long
            2024-05-01 NA | LocalDate
            25.12.2024 01.02.2024 | LocalDate
            03/04/2024 | String
            13/01/2024 01/13/2024 | String
            2024-02-30 | String
            2024-05-01 2024-05-01T10:00 | LocalDateTime
            2024-05-01T10:00:00Z 2024-05-01T10:00:00.123456789+02:00 | Instant(9)
            2024-05-01T10:00:00Z 2024-05-01T10:00:00 | String
            17:45:00 | LocalTime
            4:22 | String
            """)
    void aColumnGetsATypeOnlyIfThatChangesNoValue(String values, String type) throws IOException {
        Csv csv = file("x\ty\n" + values.replace(" ", "\ta\n") + "\ta\n");
        assertThat(csv.discover().field(0).type()).hasToString(type);
        assertThat(rows(Flow.read(csv))).hasSize(values.split(" ").length);
    }

    @ParameterizedTest
    @CsvSource({"1,x", "1,2.5", "1,007", "0.5,0.12345678901234567890", "true,yes"})
    void aContradictionAfterTheSampleSaysHowToScanEverything(String usual, String late) throws IOException {
        Csv csv = file("x\n" + (usual + "\n").repeat(20_000) + late + "\n");
        assertThatThrownBy(() -> Flow.read(csv).count())
                .hasMessageContainingAll(":20002: ", late, "inferFromAllRows()");
        List<List<Object>> rows = rows(Flow.read(csv.inferFromAllRows()));
        assertThat(rows.get(20_000).get(0)).hasToString(late);
    }

    @Test
    void onlyAScanOfEverythingKnowsWhatIsRequired() throws IOException {
        Csv csv = file("1.csv", "a,b,c,d,e\n1,NA,NA,,1\n2,3,x,y,2\n".getBytes(UTF_8));
        assertThat(csv.discover()).hasToString("{a: long?, b: long?, c: String?, d: String?, e: long?}");
        assertThat(csv.inferFromAllRows().discover())
                .hasToString("{a: long, b: long?, c: String, d: String?, e: long}");
        file("2.csv", "a,b,c,d\n0.5,1,x,y\n".getBytes(UTF_8));
        assertThat(Csv.file(folder).inferFromAllRows().discover())
                .hasToString("{a: double, b: long?, c: String, d: String?, e: long?}");
    }

    @Test
    void listsAreInferredOnlyOnRequest() throws IOException {
        Csv csv = file("a,b\n1|2,3\n4,5\n").inferFromAllRows();
        assertThat(csv.discover()).hasToString("{a: String, b: long}");
        assertThat(rows(Flow.read(csv.listSeparator('|'))))
                .containsExactly(row(List.of(1L, 2L), 3L), row(List.of(4L), 5L));
    }

    @Test
    void theDelimiterIsTheOneThatSplitsRowsAlike() throws IOException {
        assertThat(file("name;price, net\na;1,5\nb;2\n").discover())
                .hasToString("{name: String?, price, net: double?}");
        assertThat(file(",x\n0,a;b\n1,c\n").discover().columns()).containsExactly("column_1", "x");
    }

    @Test
    void aFirstLineThatMayBeDataOrATitleIsNeverDroppedOnAGuess() throws IOException {
        Csv bare = file("1,Oslo\n2,Bergen\n");
        assertThatThrownBy(bare::discover).hasMessageContainingAll(":1: ", "noHeader()", "header()");
        assertThat(rows(Flow.read(bare.noHeader()))).containsExactly(row(1L, "Oslo"), row(2L, "Bergen"));
        assertThat(bare.header().discover().columns()).containsExactly("1", "Oslo");
        assertThat(file("land,2023,2024\nNO,1,2\n").discover().columns()).containsExactly("land", "2023", "2024");
        for (String title : List.of("Cities", "Cities;", "Cities, all of them")) {
            Csv titled = file(title + "\n\nid;town\n1;Oslo\n2;Bergen\n");
            assertThatThrownBy(titled::discover).hasMessageContaining("skipLines(2)");
            assertThat(rows(Flow.read(titled.skipLines(2)))).hasSize(2);
        }
    }
}
