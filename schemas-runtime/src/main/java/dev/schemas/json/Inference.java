package dev.schemas.json;

import com.fasterxml.jackson.core.JsonFactory;
import dev.schemas.error.DataException;
import dev.schemas.file.TextFiles;
import dev.schemas.type.RowType;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a row type from the rows themselves. Damaged rows tell nothing; reading reports them. */
final class Inference {
    private final Settings settings;
    private final JsonFactory factory;
    private final Shape.Census census = new Shape.Census();
    private final Shape shape = new Shape(census, true);
    private @Nullable String firstDamage;
    private boolean hasSoundRows;
    private long rowsLeft;

    private Inference(Settings settings) {
        this.settings = settings;
        this.factory = settings.newFactory();
    }

    static RowType of(List<Input> inputs, Settings settings) throws IOException {
        Inference inference = new Inference(settings);
        int sampleRows = TextFiles.sampleRows(inputs.size());
        do {
            inference.census.foundMaps = false;
            for (Input input : inputs) {
                inference.rowsLeft = settings.inferFromAllRows ? Long.MAX_VALUE : sampleRows;
                inference.read(input);
            }
            inference.shape.findMaps();
        } while (inference.census.foundMaps);
        return inference.rowType(inputs.get(0).name(), sampleRows);
    }

    private void read(Input input) throws IOException {
        try (BlockReader blocks = new BlockReader(input, settings, null, lines -> {})) {
            for (Block block = blocks.next(); block != null; block = rowsLeft > 0 ? blocks.next() : null) {
                int count = (int) Math.min(rowsLeft, block.count());
                offer(block, count);
                rowsLeft -= count;
            }
        }
    }

    private void offer(Block block, int count) throws IOException {
        try (RowParser checker = new RowParser(factory, block, 0, count, false)) {
            RowParser.Target skip = (in, first) -> in.skipChildren();
            for (int row = 0; row < count; row++) {
                boolean plain = checker.readPlain(row, skip);
                String rule = plain ? null : checker.read(row, skip);
                if (rule == null) {
                    offerSound(block, row, plain);
                } else if (firstDamage == null) {
                    firstDamage = block.origins(row).at(0) + ": " + rule;
                }
            }
        }
    }

    private void offerSound(Block block, int row, boolean plain) throws IOException {
        hasSoundRows = true;
        try (TokenStream in = plain
                ? new PlainTokens(factory, block.data()).over(block.start(row), block.end(row))
                : Tokens.of(factory, block.data(), block.start(row), block.end(row))) {
            shape.offer(in, in.nextToken());
        }
        if (shape.hasMoreFieldsThan(settings.maxColumns)) {
            throw new DataException(block.origins(row).at(0) + ": the rows have more than " + settings.maxColumns
                    + " different keys; give a schema, or raise the limit with maxColumns");
        }
    }

    private RowType rowType(String source, int sampleRows) {
        if (!hasSoundRows && firstDamage != null) {
            throw new DataException(firstDamage);
        }
        return shape.rowType(source, settings.inferFromAllRows ? 0 : sampleRows);
    }
}
