package dev.schemas.csv;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.SchemasException;
import dev.schemas.fuzz.Input;
import dev.schemas.fuzz.Rows;
import dev.schemas.fuzz.Samples;
import dev.schemas.fuzz.Target;
import dev.schemas.fuzz.Verdict;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** CSV under two options, with a schema or without. It is in this package to make the blocks small. */
public final class CsvTarget implements Target {
    private static final List<UnaryOperator<Csv>> OPTIONS = List.of(
            csv -> csv,
            csv -> csv.delimiter(';').decimalComma(),
            csv -> csv.delimiter('\u00a7'),
            csv -> csv.quote('\''),
            csv -> csv.escape('\\'),
            csv -> csv.comment('#'),
            csv -> csv.nullValues("-", "NA"),
            csv -> csv.charset("UTF-16LE"),
            Csv::noHeader,
            Csv::header,
            Csv::trim,
            Csv::keepEmptyRows,
            Csv::inferFromAllRows,
            Csv::dayFirst,
            Csv::spreadsheet,
            // Seeds are written with the options above only.
            Csv::noQuotes,
            csv -> csv.charset("windows-1252"),
            csv -> csv.skipLines(2),
            csv -> csv.skipLastLines(2),
            csv -> csv.maxCellBytes(40).maxColumns(5));
    private static final int WRITTEN_OPTIONS = 15;
    private static final List<Integer> BLOCK_BYTES = List.of(1, 7, 64, 65, 200);

    private final List<List<Samples.Column>> tables = new ArrayList<>(Samples.tables(Samples.FLAT, 4));
    private final List<RowType> schemas = new ArrayList<>();
    private final Path file;

    public CsvTarget(Path folder) {
        file = folder.resolve("in.csv");
        tables.add(List.of(
                Samples.FLAT.get(7), new Samples.Column(Samples.NESTED.get(0).field(), List.of(List.of("a", "b")))));
        tables.forEach(table -> schemas.add(Samples.rowType(table)));
        schemas.add(null);
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        int inferred = tables.size();
        for (int option = 0; option < WRITTEN_OPTIONS; option++) {
            int table = option % tables.size();
            Csv csv = OPTIONS.get(option).apply(csv());
            byte[] text = Samples.written(Samples.rows(tables.get(table), 4), csv, file);
            seeds.add(Input.of(text, option, 0, table, option));
            seeds.add(Input.of(text, option, 0, inferred, option));
        }
        // Inputs grow only slowly past the longest seed.
        seeds.add(Input.of(Samples.written(Samples.rows(tables.get(1), 40), csv(), file), 0, 0, 1, 4));
        String saved = "sep=;\r\nSales\r\n\r\nday;span;zoned;month\r\n31.12.2024;PT1S;;2024-05\r\n;;;\r\n";
        seeds.add(Input.of(saved.getBytes(UTF_16), 0, 0, 3, 0));
        seeds.add(Input.of("a\tb\r1,234.5\t12/31/2024\r\"2\"\t1 May 2024".getBytes(UTF_8), 0, 0, inferred, 0));
        return seeds;
    }

    @Override
    public void parse(byte[] bytes) throws IOException {
        Input input = new Input(bytes);
        Csv csv = input.pick(OPTIONS).apply(input.pick(OPTIONS).apply(csv()));
        RowType schema = input.pick(schemas);
        int blockBytes = input.pick(BLOCK_BYTES);
        Input.save(file, input.rest());
        compareCuts(csv, csv.with(settings -> settings.blockBytes = blockBytes), schema);
    }

    private Csv csv() {
        return Csv.file(file).listSeparator('+').with(settings -> settings.blockBytes = 8192);
    }

    /** Reads the file twice, since where it is cut into blocks must change neither its rows nor its refusal. */
    private static void compareCuts(Csv whole, Csv inSmallBlocks, RowType declared) {
        RowType type = declared != null ? declared : Rows.discover(whole);
        String cut;
        try {
            cut = Arrays.deepToString(Rows.of(inSmallBlocks, type).toArray());
        } catch (SchemasException refusal) {
            Verdict.checkCauses(refusal);
            cut = "a refusal: " + refusal.getMessage();
        }
        String expected;
        try {
            expected = Arrays.deepToString(Rows.of(whole, type).toArray());
        } catch (SchemasException refusal) {
            if (!cut.startsWith("a refusal")) {
                throw new AssertionError("small blocks give " + cut + ", but one block is refused", refusal);
            }
            throw refusal;
        }
        if (!cut.equals(expected)) {
            throw new AssertionError("small blocks give " + cut + ", but one block gives " + expected);
        }
    }
}
