package dev.schemas.parquet.internal.read;

import dev.schemas.parquet.internal.layout.Entries;
import dev.schemas.parquet.internal.layout.Hashing;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.MapVector;
import dev.schemas.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the keys of maps distinct. Where a file repeats a key, the format says that the last value counts. */
public final class MapKeys {
    private static final int LONGEST_PAIRWISE = 16;

    private MapKeys() {}

    public static MapVector keepLast(Type keyType, MapVector maps) {
        int[] offsets = maps.offsets();
        long[] hashes = hashes(maps.keys());
        BitSet dropped = new BitSet();
        for (int row = 0; row < maps.size(); row++) {
            if (mayRepeat(hashes, offsets[row], offsets[row + 1])) {
                Set<@Nullable String> seen = new HashSet<>();
                for (int i = offsets[row + 1] - 1; i >= offsets[row]; i--) {
                    dropped.set(i, !seen.add(TextPrinter.show(keyType, maps.keys(), i)));
                }
            }
        }
        if (dropped.isEmpty()) {
            return maps;
        }
        int[] kept = new int[offsets[maps.size()]];
        int[] ends = new int[maps.size() + 1];
        int count = 0;
        for (int row = 0; row < maps.size(); row++) {
            for (int i = dropped.nextClearBit(offsets[row]); i < offsets[row + 1]; i = dropped.nextClearBit(i + 1)) {
                kept[count++] = i;
            }
            ends[row + 1] = count;
        }
        return new MapVector(
                new ListVector(maps.size(), ends, maps.entries().elements().gather(kept, count), maps.nulls()));
    }

    private static boolean mayRepeat(long[] hashes, int from, int to) {
        boolean sorted = to - from > LONGEST_PAIRWISE;
        if (sorted) {
            Arrays.sort(hashes, from, to);
        }
        for (int i = from + 1; i < to; i++) {
            for (int earlier = sorted ? i - 1 : from; earlier < i; earlier++) {
                if (hashes[earlier] == hashes[i]) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns numbers that are equal for equal keys; for keys of a rare type they are all equal. */
    private static long[] hashes(Vector keys) {
        if (keys instanceof LongVector longs) {
            return longs.values().clone();
        }
        long[] hashes = new long[keys.size()];
        if (keys instanceof BytesVector || keys instanceof DictionaryVector) {
            Entries entries = Entries.of(keys);
            for (int i = 0; i < hashes.length; i++) {
                hashes[i] = keys.isNull(i) ? 0 : Hashing.bytes(0, entries.data(), entries.from(i), entries.length(i));
            }
        }
        return hashes;
    }
}
