package dev.schemas.examples.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.bind.Binding;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.file.FileFormat;
import dev.schemas.file.FormatProvider;
import dev.schemas.file.FormatWriter;
import dev.schemas.file.TextLines;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.TaskContext;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Text in columns, under a line of names and a ruler of dashes. A blank cell is null.
 *
 * @param width how many characters each written column has; a file's own ruler says how it is read
 */
public record FixedWidth(int width) implements FileFormat {
    // snippet: extending-provider
    public static final class Provider implements FormatProvider {
        @Override
        public Map<String, FileFormat> formats() {
            return Map.of("fwf", new FixedWidth(48));
        }
    }
    // end snippet

    @Override
    public RowType discover(DataFile file) throws IOException {
        try (TextLines lines = new TextLines(file)) {
            Ruler ruler = Ruler.read(file, lines);
            List<TypeInference> types = Stream.generate(TypeInference::plain)
                    .limit(ruler.names().size())
                    .toList();
            for (String line = lines.next(); line != null; line = lines.next()) {
                List<String> cells = ruler.cut(line);
                for (int i = 0; i < types.size(); i++) {
                    byte[] cell = cells.get(i).getBytes(UTF_8);
                    if (cell.length > 0) {
                        types.get(i).offer(cell, 0, cell.length);
                    }
                }
            }
            return new RowType(IntStream.range(0, types.size())
                    .mapToObj(i ->
                            Field.optional(ruler.names().get(i), types.get(i).type()))
                    .toList());
        }
    }

    // snippet: extending-plan
    @Override
    public Scan plan(DataFile file, ScanRequest request) throws IOException {
        try (TextLines lines = new TextLines(file)) {
            Binding binding = Binding.of(file.path(), Ruler.read(file, lines).textColumns(), request);
            return new Scan(
                    List.of(new FixedWidthSplit(file, binding)), binding.ignoredColumns(), binding.absentFields());
        }
    }
    // end snippet

    @Override
    public void checkWritable(DataFile file, RowType rowType) {
        for (Field field : rowType.fields()) {
            if (field.type().isNested() || field.type() == Scalar.BINARY) {
                throw new ValidationException(
                        file + ": " + field.label() + " is " + field.type() + ", which a cell cannot hold; remove it");
            }
            if (!fits(field.column())) {
                throw new ValidationException(file + ": the name " + Messages.quote(field.column()) + " " + rule());
            }
        }
    }

    @Override
    public FormatWriter<?> writer(OutputStream out, RowType rowType, TaskContext context) throws IOException {
        out.write((line(rowType.columns()) + line(Collections.nCopies(rowType.size(), "-".repeat(width))))
                .getBytes(UTF_8));
        return new FixedWidthWriter(out, rowType, this);
    }

    /** Tells whether a text would read back the same. */
    public boolean fits(String text) {
        return !text.isEmpty()
                && text.equals(text.strip())
                && text.indexOf('\n') < 0
                && text.codePointCount(0, text.length()) <= width;
    }

    String rule() {
        return "does not fit a cell, which has 1 to " + width + " characters on one line and no space at either end";
    }

    String line(List<String> cells) {
        return cells.stream()
                .map(cell -> cell + " ".repeat(width - cell.codePointCount(0, cell.length())))
                .collect(Collectors.joining(" ", "", "\n"));
    }
}
