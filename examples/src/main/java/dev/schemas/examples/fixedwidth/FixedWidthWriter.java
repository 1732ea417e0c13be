package dev.schemas.examples.fixedwidth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.file.FormatWriter;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.RowType;
import dev.schemas.vector.BytesVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the lines below the ruler. */
record FixedWidthWriter(OutputStream out, RowType rowType, FixedWidth format) implements FormatWriter<byte[]> {
    // snippet: extending-write
    @Override
    public byte[] prepare(Batch batch) {
        BatchFaults faults = new BatchFaults(batch.origins());
        List<BytesVector> columns = IntStream.range(0, rowType.size())
                .mapToObj(i -> TextPrinter.of(rowType.field(i)).print(batch.column(i)))
                .toList();
        StringBuilder lines = new StringBuilder();
        for (int row = 0; row < batch.size(); row++) {
            List<String> cells = new ArrayList<>();
            for (int i = 0; i < columns.size(); i++) {
                String cell = columns.get(i).isNull(row) ? null : columns.get(i).string(row);
                if (cell != null && !format.fits(cell)) {
                    faults.in(rowType.field(i)).report(row, cell, format.rule());
                    faults.sendTo(Rejects.THROW);
                }
                cells.add(cell == null ? "" : cell);
            }
            lines.append(format.line(cells));
        }
        return lines.toString().getBytes(UTF_8);
    }

    @Override
    public void append(byte[] lines) throws IOException {
        out.write(lines);
    }
    // end snippet

    @Override
    public void finish() {}
}
