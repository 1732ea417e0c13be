package faults;

import dev.schemas.annotation.Key;
import dev.schemas.annotation.Length;
import dev.schemas.annotation.Schema;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

@Schema
record Sale(
        @Key long id,
        @Length(max = 64) String note,
        @Length(max = 8) String shop) {
    /** What the job under test writes: three batches that do not compress away, in two partitions. */
    static final List<Sale> NEW = IntStream.range(0, 8300)
            .mapToObj(id -> new Sale(id, noise(id), id % 2 == 0 ? "a" : "b"))
            .toList();

    private static String noise(int seed) {
        byte[] bytes = new byte[32];
        new Random(seed).nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
