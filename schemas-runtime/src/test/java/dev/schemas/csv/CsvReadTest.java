package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Rejects;
import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;
import dev.schemas.io.MemoryBudget;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class CsvReadTest extends CsvFixture {
    @Test
    void anEmptyQuotedCellAtTheEndOfARowIsKept() throws IOException {
        assertThat(read(file("id,note\n7,\"\"\n8,\"\""), number("id"), text("note")))
                .containsExactly(row(7, ""), row(8, ""));
    }

    @Test
    void aQuoteInsideAnUnquotedCellIsTextWhereverTheBlockEnds() throws IOException {
        for (int size = 1; size < 140; size++) {
            String pad = "x".repeat(size);
            Csv csv = file("item;qty\n" + pad + ";1\npipe 3\" wide;4\nbolt;9\n" + pad + ";2\n");
            for (Csv blocks : List.of(csv, inBlocksOf(size, csv))) {
                assertThat(read(blocks, text("item"), number("qty")))
                        .containsExactly(row(pad, 1), row("pipe 3\" wide", 4), row("bolt", 9), row(pad, 2));
            }
        }
    }

    @Test
    void quotedEmptyCellIsEmptyTextNotNullAndIsWrittenBackSo() throws IOException {
        String content = "id,tag\n1,\"\"\n2,\n";
        Flow<Row> flow = Flow.read(file(content), RowType.of(number("id"), text("tag")));
        assertThat(rows(flow)).containsExactly(row(1, ""), row(2, null));
        flow.write(output());
        assertThat(written()).isEqualTo(content);
    }

    @Test
    void aLateValueThatDoesNotFitNamesItsLineAndIsNeverRounded() throws IOException {
        Csv csv = file("qty,day\n" + "3,2024-05-01\n".repeat(30_000) + "2.6,2024-05-01 17:45:00\n");
        assertThatThrownBy(() -> read(csv, number("qty"), date("day")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("in.csv:30002: column \"qty\": \"2.6\" is not a whole number");
        assertThatThrownBy(() -> read(csv, real("qty"), date("day")))
                .hasMessageContaining("in.csv:30002: column \"day\": \"2024-05-01 17:45:00\" has a time of day");
    }

    @Test
    void rejectedRowsAreReportedWithTheirTextAndLendNothingToOthers() throws IOException {
        Csv csv = file("id,due,note\n1,25/12/2021,\n2,2021-12-26,\"a \"\"b\"\"\"\r\n3,27/12/2021,\n4,soon,\n5\n");
        RowType type = RowType.of(number("id"), text("note"), date("due").with(new Trait.Format("dd/MM/yyyy")));
        List<BadRow> bad = new ArrayList<>();
        Batch batch = firstBatch(csv, type, (ordinal, row) -> bad.add(row));
        assertThat(Values.toList(Scalar.DATE, batch.column(2)))
                .containsExactly(LocalDate.of(2021, 12, 25), LocalDate.of(2021, 12, 27));
        assertThat(bad).map(row -> row.origin().number()).containsExactly(3L, 5L, 6L);
        assertThat(bad).map(row -> row.raw().text()).containsExactly("2,2021-12-26,\"a \"\"b\"\"\"", "4,soon,", "5");
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheFirstName() throws IOException {
        Flow<Row> flow = Flow.read(file("\uFEFF\"id\",city\n1,Oslo\n"));
        assertThat(flow.rowType().columns()).containsExactly("id", "city");
        assertThat(rows(flow)).containsExactly(row(1L, "Oslo"));
    }

    @Test
    void onlyARequiredPlainStringReadsAnEmptyCellAsEmptyText() throws IOException {
        Csv csv = file("id,s\n1,\n");
        Field required = Field.required("s", Scalar.TEXT);
        assertThat(read(csv, required)).containsExactly(row(""));
        assertThat(read(csv, required.with(new Trait.Default("none")))).containsExactly(row("none"));
        assertThatThrownBy(() -> read(csv, required.with(new Trait.Key())))
                .hasMessageContaining("in.csv:2: column \"s\"");
    }

    @Test
    void nullMarkersAreTextInTextColumnsUnlessNamedAndUnquoted() throws IOException {
        Csv csv = file("s,n\nNA,NA\n\"NA\",\"\"\n a , 7 \n\\N,N/A\n:,\": \"\n");
        assertThat(read(csv.nullValues(":"), text("s"), number("n")))
                .containsExactly(row("NA", null), row("NA", null), row(" a ", 7), row("\\N", null), row(null, null));
        assertThat(read(csv.nullValues("NA"), text("s"))).startsWith(row((Object) null), row("NA"));
    }

    @Test
    void longColumnsKeepTheirRareValues() throws IOException {
        Random random = new Random(3);
        for (int distinct : new int[] {3, 90, 390, 5000}) {
            List<List<Object>> rows = new ArrayList<>();
            StringBuilder content = new StringBuilder("n,s\n");
            for (int i = 0; i < 9000; i++) {
                int pick = random.nextInt(distinct);
                Integer number = i % 97 == 96 ? null : (Integer) (i % 501 == 500 ? -pick : pick * 19_997);
                // Values that differ only in their middle, or only in their length.
                String text = pick == 0
                        ? null
                        : pick % 2 == 0 ? "the start " + pick + " and the end" : "\u00E9".repeat(pick % 9) + pick;
                rows.add(row(number, text));
                content.append(Objects.toString(number, "n/a"))
                        .append(',')
                        .append(text == null ? "" : i % 200 == 0 ? '"' + text + '"' : text)
                        .append('\n');
            }
            assertThat(read(file(content.toString()), number("n"), text("s"))).isEqualTo(rows);
        }
    }

    @Test
    void aColumnThatTheJobDoesNotUseIsStillChecked() throws IOException {
        Flow<Row> flow = Flow.read(file("a,b\n1,2\n3,x\n"), RowType.of(number("a"), number("b")));
        assertThatThrownBy(() -> flow.select("a").count()).hasMessageContaining(":3: column \"b\": \"x\"");
    }

    @Test
    void linesCountQuotedBreaksAndSkippedRows() throws IOException {
        Csv csv = file("title\n\na,b\r\n\"x\r\ny\rz\n\",1\n\n,\n" + "\"p\nq\",2\n".repeat(50) + "bad,three\n");
        for (int size : new int[] {1, 7, 64, 100_000}) {
            assertThatThrownBy(() -> read(inBlocksOf(size, csv), text("a"), number("b")))
                    .hasMessageContaining("in.csv:110: ");
        }
    }

    @Test
    void raggedRowsAndBrokenQuotesAreErrorsThatSaySo() {
        assertRefused("a,b\n1,2\n3\n", ":3: the row has 1 cell, but the header on line 1 has 2");
        assertRefused("a,b\n1,2,3\n", ":2: the row has 3 cells");
        assertRefused("a,b\n1,2\n3,\"open\n4,5\n", ":3: a quote opens a cell here and is never closed");
        assertRefused("a,b\n1,\"open\n2,\"shut\"\n", ":2: column \"b\": goes on after its closing quote");
        assertRefused("a,b,b\n1,2,3\n", ":1: duplicate header: columns 2 and 3 are both named \"b\"");
        assertRefused("", "the file has no header");
    }

    @Test
    void bytesOfAnotherEncodingNameTheLineAndTheOption() throws IOException {
        Csv csv = file("in.csv", "a\nplain\nK\u00F6ln\n".getBytes(StandardCharsets.ISO_8859_1));
        assertThatThrownBy(() -> read(csv, text("a"))).hasMessageContainingAll("in.csv:3: ", "charset");
        assertThatThrownBy(() -> read(csv.charset("US-ASCII"), text("a")))
                .hasMessageContainingAll("in.csv:3: ", "US-ASCII");
        assertThat(read(csv.charset("windows-1252"), text("a"))).containsExactly(row("plain"), row("K\u00F6ln"));
    }

    @Test
    void gzipReadsWholeAndIsAnErrorWhereverItIsCutOff() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(("a\n" + IntStream.range(0, 9000).mapToObj(i -> i + "\n").collect(Collectors.joining()))
                    .getBytes(UTF_8));
        }
        assertThat(read(file("in.csv.gz", bytes.toByteArray()), number("a")))
                .hasSize(9000)
                .endsWith(row(8999));
        for (int length : new int[] {0, 5, 12, 200, bytes.size() / 2, bytes.size() - 1}) {
            Csv cut = file("in.csv.gz", Arrays.copyOf(bytes.toByteArray(), length));
            assertThatThrownBy(() -> read(cut, number("a")))
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("cut off");
        }
    }

    @Test
    void limitsAreExactAndRefusedByName() throws IOException {
        Csv csv = file("a,b,c\n1,\"" + "x".repeat(1000) + "\",3\n");
        for (Csv blocks : List.of(csv, inBlocksOf(16, csv))) {
            assertThat(read(blocks.maxCellBytes(1000).maxColumns(3), number("c")))
                    .containsExactly(row(3));
            assertThatThrownBy(() -> read(blocks.maxCellBytes(999), number("c")))
                    .hasMessageContainingAll(":2: ", "maxCellBytes");
            assertThatThrownBy(() -> read(blocks.maxColumns(2), number("c"))).hasMessageContaining("maxColumns");
        }
        Csv open = file("a\n\"" + "1\n".repeat(2_000_000)).maxCellBytes(1 << 20);
        assertThatThrownBy(() -> read(open, number("a")))
                .hasMessageContainingAll(":2: ", "never closed", "maxCellBytes");
        assertRefused("a\n" + ",".repeat(1_000_000) + "\n", "limit of 50000 columns");
    }

    @Test
    void aSplitSurvivesSerializationAndNoticesAChangedHeader() throws Exception {
        Csv csv = file("a;b\n1,5;x\n");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(csv.plan(ScanRequest.all(RowType.of(real("a")))));
        }
        Split split = ((Scan) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                .splits()
                .get(0);
        try (SplitReader reader = split.open(new OneThread())) {
            assertThat(reader.next().next(Rejects.THROW).column(0).asDoubles().get(0))
                    .isEqualTo(1.5);
        }
        file("b;a\nx;1,5\n");
        assertThatThrownBy(() -> split.open(new OneThread())).hasMessageContaining("the header changed");
    }

    @Test
    void tenRowsAllocateLittle() throws IOException {
        Csv csv = file("a,b,c\n" + "1,text,2.5\n".repeat(10));
        RowType type = RowType.of(number("a"), text("b"), real("c"), text("absent"));
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        firstBatch(csv, type, Rejects.THROW);
        long before = threads.getCurrentThreadAllocatedBytes();
        Batch batch = firstBatch(csv, type, Rejects.THROW);
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;
        assertThat(batch.size()).isEqualTo(10);
        assertThat(allocated).isLessThan(400_000);
    }

    @Test
    void theExtensionFindsTheFormat() throws IOException {
        file("in.tsv", "a\tb,c\n1\t2,x\n".getBytes(UTF_8));
        Flow.read(folder.resolve("in.tsv")).write(folder.resolve("out.tsv.gz"));
        try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve("out.tsv.gz")))) {
            assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo("a\t\"b,c\"\n1\t2,x\n");
        }
    }

    private void assertRefused(String content, String message) {
        assertThatThrownBy(() -> read(file(content), number("a")))
                .isInstanceOf(SchemasException.class)
                .hasMessageContaining(message);
    }

    private static Batch firstBatch(Csv csv, RowType type, Rejects rejects) throws IOException {
        try (SplitReader reader =
                csv.plan(ScanRequest.all(type)).splits().get(0).open(new OneThread())) {
            return reader.next().next(rejects);
        }
    }

    private static final class OneThread implements TaskContext {
        @Override
        public int threads() {
            return 1;
        }

        @Override
        public MemoryBudget memory() {
            return new MemoryBudget(1 << 26);
        }

        @Override
        public <T> Supplier<T> fork(Supplier<T> work) {
            return work;
        }

        @Override
        public void countSkippedLines(long lines) {}
    }
}
