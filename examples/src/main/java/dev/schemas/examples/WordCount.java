package dev.schemas.examples;

import static dev.schemas.Exprs.col;
import static dev.schemas.examples.LineSchema.LINE;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.annotation.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Counts the words of a text, and the words of each length. */
public final class WordCount {
    private WordCount() {}

    @Schema
    public record Line(String text) {}

    static Flow<Row> words(Flow<Line> lines) {
        return lines.select(LINE.text.lower().extractAll("\\p{L}+", 0).as("word"))
                .explode("word");
    }

    static Flow<Row> byWord(Flow<Line> lines) {
        return words(lines).countBy("word").sortBy(col("count").desc(), col("word"));
    }

    static Flow<Row> byLength(Flow<Line> lines) {
        return words(lines).countBy(col("word").length().as("length")).sortBy("length");
    }

    /** Takes a UTF-8 text file. */
    public static void main(String[] arguments) throws IOException {
        Flow<Line> lines = Flow.of(
                LINE,
                Files.readAllLines(Path.of(arguments[0])).stream()
                        .map(Line::new)
                        .toList());
        System.out.println(byWord(lines).collect());
        System.out.println(byLength(lines).collect());
    }
}
