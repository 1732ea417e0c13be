package dev.schemas.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.type.Scalar;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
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
                assertFindsAndAdds(table, column, keys, expected);
                assertThat(table.size()).isEqualTo(expected.size());
            }
        }
    }

    @Test
    void keysOfManyColumnsKeepTheirNumbersWhileTheColumnsOutgrowALong() {
        for (int seed = 0; seed < 40; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            int width = 2 + random.nextInt(24);
            KeyTable table = new KeyTable();
            Map<List<Object>, Integer> expected = new HashMap<>();
            List<List<Object>> seen = new ArrayList<>();
            for (int round = 0; round < 12; round++) {
                int spread = 1 << round;
                List<List<Object>> keys = Stream.generate(() -> !seen.isEmpty() && random.nextBoolean()
                                ? seen.get(random.nextInt(seen.size()))
                                : key(random, width, spread))
                        .limit(random.nextInt(200))
                        .toList();
                List<Vector> columns = IntStream.range(0, width)
                        .mapToObj(i -> Values.toVector(
                                i % 2 == 0 ? Scalar.INT64 : Scalar.TEXT,
                                keys.stream().map(key -> key.get(i)).toList()))
                        .toList();
                assertFindsAndAdds(table, columns, keys, expected);
                seen.addAll(keys);
            }
            assertThat(table.size()).isEqualTo(expected.size());
        }
    }

    @Test
    void shuffledKeysKeepTheirNumbersAsTheyFillTheirRangeAndLeaveItAgain() {
        SplittableRandom random = new SplittableRandom(2);
        KeyTable table = new KeyTable();
        Map<Long, Integer> expected = new HashMap<>();
        for (int round = 0; round < 90; round++) {
            long spread = round == 70 ? 1L << 40 : 350_000;
            List<Long> keys = Stream.generate(() -> random.nextInt(999) == 0 ? null : random.nextLong(-spread, spread))
                    .limit(3000)
                    .toList();
            assertThat(table.add(List.of(Values.toVector(Scalar.INT64, keys)), keys.size()))
                    .isEqualTo(keys.stream()
                            .mapToInt(key -> expected.computeIfAbsent(key, fresh -> expected.size()))
                            .toArray());
            if (round == 69) {
                assertThat(table.bytes()).as("an array over the range").isLessThan(16L * 2 * expected.size());
            }
        }
    }

    @Test
    void aSealedTableFindsItsScatteredKeysAndNoOthers() {
        List<Long> all = new SplittableRandom(1)
                .longs(6000)
                .map(key -> key >> (key & 31))
                .distinct()
                .boxed()
                .toList();
        KeyTable table = new KeyTable();
        table.add(List.of(Values.toVector(Scalar.INT64, all.subList(0, 500))), 500);
        table.seal();
        assertThat(table.find(List.of(Values.toVector(Scalar.INT64, all)), all.size()))
                .isEqualTo(IntStream.range(0, all.size())
                        .map(i -> i < 500 ? i : -1)
                        .toArray());
    }

    /** Texts of every length up to three words, which differ only in how many zero bytes they have. */
    private static List<Object> key(SplittableRandom random, int width, int spread) {
        return IntStream.range(0, width)
                .<Object>mapToObj(i -> {
                    long value = random.nextInt(1 + spread / (1 + i % 3));
                    return value == 3
                            ? null
                            : i % 2 == 0 ? (Object) (value * 1_000_003) : value / 24 + "\0".repeat((int) value % 24);
                })
                .toList();
    }

    private static <K> void assertFindsAndAdds(
            KeyTable table, List<Vector> columns, List<K> keys, Map<K, Integer> expected) {
        assertThat(table.find(columns, keys.size()))
                .isEqualTo(keys.stream()
                        .mapToInt(key -> expected.getOrDefault(key, -1))
                        .toArray());
        assertThat(table.add(columns, keys.size()))
                .isEqualTo(keys.stream()
                        .mapToInt(key -> expected.computeIfAbsent(key, fresh -> expected.size()))
                        .toArray());
    }
}
