package dev.schemas.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.schemas.io.FilterHint;
import dev.schemas.io.ScanRequest;
import dev.schemas.parquet.Parquet;
import dev.schemas.type.Comparison;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A Parquet file, read without a schema and then under a filter, which makes its statistics count. A mark stands
 * before the footer in place of its length, so that a change of its size does not end every run at the first check.
 */
final class ParquetTarget implements Target {
    static final String FOOTER = "FOOT";

    private final Path file;

    ParquetTarget(Path folder) {
        file = folder.resolve("in.parquet");
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        return ParquetSeeds.all(file);
    }

    @Override
    public void parse(byte[] input) throws IOException {
        Input.save(file, withTail(input));
        Parquet parquet = Parquet.file(file).maxPageBytes(1 << 20).maxCellBytes(1 << 16);
        RowType type = Rows.discover(parquet);
        ScanRequest all = ScanRequest.all(type);
        List<Object[]> rows = Rows.of(parquet, all);
        List<FilterHint> hints = new ArrayList<>();
        for (int i = 0; i < type.size() && !rows.isEmpty(); i++) {
            if (rows.get(0)[i] != null && !type.field(i).type().isNested()) {
                hints.add(new FilterHint(i, Comparison.EQ, rows.get(0)[i]));
            }
        }
        if (!hints.isEmpty()) {
            parquet.plan(new ScanRequest(type, all.used(), hints));
        }
    }

    private static byte[] withTail(byte[] input) {
        int mark = new String(input, ISO_8859_1).indexOf(FOOTER);
        if (mark < 0) {
            return input;
        }
        return ByteBuffer.allocate(input.length + 8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(input)
                .putInt(input.length - mark - FOOTER.length())
                .put("PAR1".getBytes(ISO_8859_1))
                .array();
    }
}
