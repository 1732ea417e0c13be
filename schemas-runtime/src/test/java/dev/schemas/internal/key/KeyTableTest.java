package dev.schemas.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.type.Scalar;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    @Test
    void longsAreNumberedAsAHashMapWouldWhateverTheirSpread() {
        long[] centres = {0, -5000, Long.MAX_VALUE, Long.MIN_VALUE, 1L << 40};
        for (int seed = 0; seed < 300; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            KeyTable table = new KeyTable();
            Map<Long, Integer> expected = new HashMap<>();
            long centre = centres[seed % centres.length];
            for (int round = 0; round < 12; round++) {
                centre += random.nextLong(-90, 90);
                long from = centre;
                long spread = 1L << random.nextInt(random.nextInt(15) == 0 ? 62 : 9);
                List<Long> keys = Stream.generate(
                                () -> random.nextInt(9) == 0 ? null : from + random.nextLong(-spread, spread))
                        .limit(random.nextInt(80))
                        .toList();
                List<Vector> column = List.of(Values.toVector(Scalar.INT64, keys));
                assertThat(table.find(column, keys.size()))
                        .isEqualTo(keys.stream()
                                .mapToInt(key -> expected.getOrDefault(key, -1))
                                .toArray());
                assertThat(table.add(column, keys.size()))
                        .isEqualTo(keys.stream()
                                .mapToInt(key -> expected.computeIfAbsent(key, fresh -> expected.size()))
                                .toArray());
                assertThat(table.size()).isEqualTo(expected.size());
            }
        }
    }
}
