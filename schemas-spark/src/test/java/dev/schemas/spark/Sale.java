package dev.schemas.spark;

import dev.schemas.Flow;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

@Schema
record Sale(long id, String shop, @Min(1) int quantity, Optional<Integer> discount) {
    /** Writes 300 rows as five files, with the lines of some ids replaced, and returns their flow. */
    static Flow<Sale> files(Path folder, Map<Integer, String> replaced) throws IOException {
        Random random = new Random(7);
        Files.createDirectories(folder);
        for (int file = 0; file < 5; file++) {
            StringBuilder text = new StringBuilder("id,shop,quantity,discount\n");
            for (int id = 60 * file; id < 60 * file + 60; id++) {
                String line = id + ",s" + random.nextInt(9) + "," + (1 + random.nextInt(5)) + ","
                        + (random.nextInt(4) == 0 ? id % 50 : "");
                text.append(replaced.getOrDefault(id, line)).append('\n');
            }
            Files.writeString(folder.resolve("sales-" + file + ".csv"), text);
        }
        return Flow.read(folder, SaleSchema.SALE);
    }
}
