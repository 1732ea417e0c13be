package dev.schemas.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Faults;
import dev.schemas.text.Slices;
import dev.schemas.text.Spelling;
import dev.schemas.text.SpellingEvidence;
import dev.schemas.text.TextParser;
import dev.schemas.text.TextPrinter;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A column of cells of any type, one on each line after a line for its pattern. What parses must print and read back. */
final class TextTarget implements Target {
    private static final Faults BAD_ROWS = (row, column, value, rule, cause) -> Verdict.checkCauses(cause);
    private static final List<List<Trait>> TRAITS =
            List.of(List.of(), List.of(new Trait.Truncate(), new Trait.Rounding(RoundingMode.HALF_EVEN)));

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Samples.Column column : Samples.FLAT) {
            Field field = column.field();
            BytesVector text = TextPrinter.of(field).print(Values.toVector(field.type(), column.values()));
            seeds.add(seed(field.name(), "\n" + text.string(0) + "\n" + text.string(1) + "\n NA"));
        }
        seeds.add(seed("flag", "no/yes\nyes\nN"));
        seeds.add(seed("price", "#,##0.00;(#)\n(1,234.50)"));
        seeds.add(seed("price", "\n1.234,5\n1 234\n1'234.5\n+1e2"));
        seeds.add(seed("real", "0.0%\n12.5%"));
        seeds.add(seed("id", "\n1,234,567\n1.0"));
        seeds.add(seed("day", "\n31.12.2024\n12/31/2024\n1 May 2024\nMay 1, 2024\n01-May-24\n2024/5/1"));
        seeds.add(seed("day", "dd MMM yyyy\n01 May 2024"));
        seeds.add(seed("local", "yyyyMMdd HH:mm[:ss]\n20240531 12:30"));
        seeds.add(seed("at", "\n2024-05-31 12:30:15 +0200\n5/31/2024 1:05 PM\n2024-05-31 12:30:15 UTC"));
        return seeds;
    }

    @Override
    public void parse(byte[] bytes) {
        Input input = new Input(bytes);
        Field plain = input.pick(Samples.FLAT).field();
        Spelling spelling = input.pick(List.of(Spelling.values()));
        Field field = plain;
        for (Trait trait : input.pick(TRAITS)) {
            field = field.with(trait);
        }
        String[] lines = new String(input.rest(), ISO_8859_1).split("\n", -1);
        if (!lines[0].isEmpty()) {
            field = field.with(new Trait.Format(new String(lines[0].getBytes(ISO_8859_1), UTF_8)));
        }
        BytesBuilder column = new BytesBuilder(lines.length);
        // Formats refuse bytes that are not UTF-8 before a value is parsed.
        Arrays.stream(lines).skip(1).forEach(line -> column.append(new String(line.getBytes(ISO_8859_1), UTF_8)));
        Slices cells = Slices.of(column.build());

        infer(cells);
        if (SpellingEvidence.mattersFor(field)) {
            new SpellingEvidence(field.type(), spelling != Spelling.DECIMAL_COMMA).offer(cells);
        }
        TypeInference.checkUnchanged(field.type(), cells, BAD_ROWS);
        readBack(plain, TextParser.of(field).parse(cells, BAD_ROWS));
        readBack(plain, TextParser.ofCells(field, spelling).parse(cells, BAD_ROWS));
    }

    private static void infer(Slices cells) {
        TypeInference inference = new TypeInference(true, null, null);
        inference.offerCells(cells);
        TextParser.ofCells(Field.optional("inferred", inference.type()), Spelling.UNKNOWN)
                .parse(cells, BAD_ROWS);
    }

    private static void readBack(Field field, Vector parsed) {
        Object[] values = Values.toList(field.type(), parsed).toArray();
        Vector again = TextParser.of(field).parse(TextPrinter.of(field).print(parsed), BAD_ROWS);
        if (!Arrays.deepEquals(values, Values.toList(field.type(), again).toArray())) {
            throw new AssertionError(field + ": " + Arrays.deepToString(values) + " does not read back");
        }
    }

    private static byte[] seed(String column, String lines) {
        int type = Samples.rowType(Samples.FLAT).columns().indexOf(column);
        return Input.of(lines.getBytes(UTF_8), type, Spelling.DAY_FIRST.ordinal(), 0);
    }
}
