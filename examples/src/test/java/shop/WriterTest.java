package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shop.BookSchema.BOOK;
import static shop.LetterSchema.LETTER;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RecordWriter;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Unique;
import dev.schemas.error.DataException;
import java.nio.file.Path;
import java.time.Year;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that are handed over one at a time. */
class WriterTest {
    @Schema
    record Letter(@Unique long number, String body) {}

    @Schema
    record Page(List<String> words, int[] counts) {}

    @Schema
    record Book(
            long number,
            Optional<Page> cover,
            List<Page> pages,
            Map<String, List<Integer>> index,
            Set<String> tags,
            JsonNode notes,
            Year year) {
        /** Not what was stored, so that calling it twice would show. */
        @Override
        public long number() {
            if (number == 4999) {
                throw new IllegalStateException("lost");
            }
            return number * 2;
        }
    }

    @TempDir
    Path folder;

    @Test
    void whatIsChangedAfterItWasWrittenDoesNotChangeTheFile() {
        Path file = folder.resolve("books.jsonl");
        Page page = new Page(new ArrayList<>(), new int[1]);
        Map<String, List<Integer>> index = Map.of("k", new ArrayList<>(List.of(0)));
        Set<String> tags = new HashSet<>();
        ObjectNode notes = JsonNodeFactory.instance.objectNode();
        try (RecordWriter<Book> writer = Flow.writer(file, BOOK)) {
            for (int i = 1; i <= 2; i++) {
                page.words().add("w" + i);
                page.counts()[0] = i;
                index.get("k").set(0, i);
                tags.clear();
                tags.add("t" + i);
                notes.put("n", i);
                writer.write(new Book(i, Optional.of(page), List.of(page), index, tags, notes, Year.of(2000 + i)));
            }
            page.words().clear();
            writer.commit();
        }
        assertThat(file).hasContent("""
{"number":2,"cover":{"words":["w1"],"counts":[1]},"pages":[{"words":["w1"],"counts":[1]}],\
"index":{"k":[1]},"tags":["t1"],"notes":{"n":1},"year":2001}
{"number":4,"cover":{"words":["w1","w2"],"counts":[2]},"pages":[{"words":["w1","w2"],"counts":[2]}],\
"index":{"k":[2]},"tags":["t2"],"notes":{"n":2},"year":2002}
""");
    }

    @Test
    void aFailingAccessorIsReportedAtItsOwnRow() {
        Iterable<Book> books = () -> LongStream.rangeClosed(1, 6000)
                .mapToObj(number -> new Book(
                        number,
                        Optional.empty(),
                        List.of(),
                        Map.of(),
                        Set.of(),
                        JsonNodeFactory.instance.objectNode(),
                        Year.of(2000)))
                .iterator();
        assertThatThrownBy(() -> Flow.of(BOOK, books).write(folder.resolve("books.jsonl")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("row 4999")
                .hasMessageContaining("lost");
    }

    @Test
    void aWriterRefusesARepeatedUniqueValue() {
        Path file = folder.resolve("letters.csv");
        try (RecordWriter<Letter> writer = Flow.writer(file, LETTER)) {
            LongStream.range(0, 5000).forEach(number -> writer.write(new Letter(number, "hello")));
            writer.write(new Letter(7, "again"));
            assertThatThrownBy(writer::commit)
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("row 5001")
                    .hasMessageContaining("@Unique");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void largeRecordsMakeSmallBatches() {
        String body = "x".repeat(500_000);
        Iterable<Letter> letters = () -> LongStream.range(0, 100)
                .mapToObj(number -> new Letter(number, body))
                .iterator();
        List<Letter> sizes = Flow.of(LETTER, letters)
                .mapBatches(LETTER, batch -> List.of(new Letter(batch.get(0).number(), "x".repeat(batch.size()))))
                .toList();
        assertThat(sizes).allMatch(batch -> batch.body().length() < 20);
        assertThat(sizes.stream().mapToInt(batch -> batch.body().length()).sum())
                .isEqualTo(100);
    }

    @Test
    void aPathServesWhereverALocationDoes() {
        Path file = folder.resolve("letters.csv");
        Job.create()
                .write(Flow.ofOne(LETTER, new Letter(1, "hello")), file)
                .rejects(folder.resolve("rejects.csv"))
                .run();
        assertThat(Flow.read(file, LETTER.rowType()).single().values()).containsExactly(1L, "hello");
    }
}
