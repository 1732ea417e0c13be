package dev.schemas.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.schemas.Flow;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random files and values, with FastCSV as the judge. */
class CsvOracleTest extends CsvFixture {
    private static final List<String> PIECES = List.of(
            "a",
            "bcd",
            "0123456789abcdefghij",
            " ",
            ",",
            ";",
            "\t",
            "\"",
            "\"\"",
            "\n",
            "\r",
            "\r\n",
            "\u00E9",
            "\uD83D\uDE00",
            "\u00A7",
            "\u00A0",
            "\u00AC\u00A2\u008A",
            "\\",
            "\\N",
            "NA",
            "#",
            "'",
            "\uFEFF");
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String value(Random random, List<String> pieces) {
        return Stream.generate(() -> pick(random, pieces))
                .limit(random.nextInt(random.nextInt(20) == 0 ? 60 : 4))
                .collect(Collectors.joining());
    }

    /** Some files are rich in the odd pieces, and some have long stretches without them. */
    private static List<String> somePieces(Random random) {
        return Stream.concat(Stream.of("a", "bcd"), PIECES.stream().filter(piece -> random.nextInt(3) == 0))
                .toList();
    }

    private static RowType textColumns(int count, boolean nullable) {
        return new RowType(IntStream.range(0, count)
                .mapToObj(i -> text("c" + i).withNullable(nullable))
                .toList());
    }

    private static List<CsvRecord> judged(String content, char delimiter) throws IOException {
        try (CsvReader<CsvRecord> reader =
                CsvReader.builder().fieldSeparator(delimiter).ofCsvRecord(content)) {
            return reader.stream().skip(1).toList();
        }
    }

    @Test
    void cellsAndLineNumbersAgreeForAnyBlockSize() throws IOException {
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            String delimiter = pick(random, List.of(",", ",", ";", "\t", "\u00A7"));
            List<String> pieces = somePieces(random);
            List<String> lineEnds = random.nextInt(4) == 0 ? LINE_ENDS : List.of(pick(random, LINE_ENDS));
            RowType type = textColumns(1 + random.nextInt(12), false);
            StringBuilder content = new StringBuilder(String.join(delimiter, type.columns()));
            for (int rows = 1 + random.nextInt(60); rows > 0; rows--) {
                content.append(pick(random, lineEnds)).append(random.nextInt(20) == 0 ? pick(random, lineEnds) : "");
                for (int column = 0; column < type.size(); column++) {
                    String value = value(random, pieces);
                    boolean mustQuote = value.contains(delimiter)
                            || value.matches("(?s)\".*|.*[\r\n].*")
                            || (column == 0 && value.matches("[ \t\u00A0]*|\\\\N"));
                    content.append(column > 0 ? delimiter : "")
                            .append(
                                    mustQuote || random.nextInt(30) == 0
                                            ? '"' + value.replace("\"", "\"\"") + '"'
                                            : value);
                }
            }
            content.append(random.nextBoolean() ? pick(random, lineEnds) : "");
            List<CsvRecord> expected = judged(content.toString(), delimiter.charAt(0));
            int blockBytes = pick(random, List.of(1, 3, 63, 64, 65, 200, 1000, 100_000));
            Csv csv = inBlocksOf(blockBytes, file(content.toString()).delimiter(delimiter.charAt(0)));

            assertThat(rows(Flow.read(csv, type)))
                    .as("seed %d", seed)
                    .isEqualTo(expected.stream().map(CsvRecord::getFields).toList());

            String withRaggedRow = content + "\nx" + delimiter.repeat(type.size());
            long line = CsvReader.builder()
                    .fieldSeparator(delimiter.charAt(0))
                    .ofCsvRecord(content + "\nx" + delimiter.repeat(type.size() - 1))
                    .stream()
                    .mapToLong(CsvRecord::getStartingLineNumber)
                    .max()
                    .orElseThrow();
            file(withRaggedRow);
            assertThatThrownBy(() -> rows(Flow.read(csv, type)))
                    .as("seed %d", seed)
                    .hasMessageContaining("in.csv:" + line + ": the row has");
        }
    }

    @Test
    void whatIsWrittenReadsBackHereAndInFastCsv() throws IOException {
        List<UnaryOperator<Csv>> standard =
                List.of(csv -> csv, Csv::crlf, Csv::quoteAll, Csv::trim, csv -> csv.comment('#'));
        List<UnaryOperator<Csv>> others = List.of(
                csv -> csv.nullValues("NA"),
                csv -> csv.escape('\\'),
                csv -> csv.quote('\'').delimiter('\u00A7').escape('\\').comment('#'),
                csv -> csv.noHeader().delimiter(','),
                csv -> csv.charset("UTF-16LE"),
                csv -> csv.noQuotes()
                        .escape('\\')
                        .nullValues("\\N")
                        .delimiter('\t')
                        .keepEmptyRows());
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            List<String> pieces = somePieces(random);
            RowType type = textColumns(1 + random.nextInt(4), true);
            List<List<Object>> rows = Stream.generate(
                            () -> Stream.<Object>generate(() -> random.nextInt(4) == 0 ? null : value(random, pieces))
                                    .limit(type.size())
                                    .toList())
                    .limit(random.nextInt(80))
                    .toList();
            boolean isStandard = random.nextBoolean();
            Csv csv = pick(random, isStandard ? standard : others).apply(output());
            flowOf(type, rows).write(csv);

            assertThat(rows(Flow.read(inBlocksOf(1 + random.nextInt(400), csv), type)))
                    .as("seed %d", seed)
                    .isEqualTo(rows);
            if (isStandard) {
                assertThat(judged(written(), ','))
                        .as("seed %d", seed)
                        .map(CsvRecord::getFields)
                        .isEqualTo(
                                rows.stream().map(CsvOracleTest::asOthersSeeIt).toList());
            }
        }
    }

    private static List<Object> asOthersSeeIt(List<Object> row) {
        Object nullText = row.stream().allMatch(Objects::isNull) ? "\\N" : "";
        return row.stream().map(value -> value == null ? nullText : value).toList();
    }
}
