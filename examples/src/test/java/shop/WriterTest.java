package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shop.LetterSchema.LETTER;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RecordWriter;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Unique;
import dev.schemas.error.DataException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that are handed over one at a time. */
class WriterTest {
    @Schema
    record Letter(@Unique long number, String body) {}

    @TempDir
    Path folder;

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
