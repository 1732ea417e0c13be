package dev.schemas.buckets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.batch.Batch;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The expected hashes come from the reference xxHash 0.8.3, through Python's xxhash, fed as docs/buckets.md says. */
class KeyHashTest {
    static Stream<Arguments> vectors() {
        Instant beforeEpoch = Instant.parse("1969-12-31T23:59:59.5Z");
        return Stream.of(
                arguments(Scalar.INT8, (byte) 34, "d4988bada7460695"),
                arguments(Scalar.INT32, 34, "d4988bada7460695"),
                arguments(Scalar.INT64, 34L, "d4988bada7460695"),
                arguments(new DecimalType(9, 2), new BigDecimal("34.00"), "d4988bada7460695"),
                arguments(new DecimalType(38, 20), new BigDecimal("34"), "d4988bada7460695"),
                arguments(Scalar.INT32, -1, "85d136adb773c6c9"),
                arguments(new DecimalType(9, 2), new BigDecimal("14.20"), "22ffdb7139d43e4e"),
                arguments(new DecimalType(30, 7), new BigDecimal("14.2"), "22ffdb7139d43e4e"),
                arguments(new DecimalType(30, 1), new BigDecimal("1e20"), "ad10ec65295b987d"),
                arguments(Scalar.FLOAT32, 1.5f, "49f7b96b6b5ccaf9"),
                arguments(Scalar.FLOAT64, 1.5, "49f7b96b6b5ccaf9"),
                arguments(Scalar.FLOAT64, -0.0, "34c96acdcadb1bbb"),
                arguments(Scalar.BOOLEAN, true, "9f29cb17a2a49995"),
                arguments(Scalar.TEXT, "AND", "b107fb5375871c79"),
                arguments(Scalar.TEXT, "Z\u00fcrich", "85f1debcbb1a8279"),
                arguments(Scalar.TEXT, "", "ef46db3751d8e999"),
                arguments(Scalar.TEXT, null, "0"),
                arguments(Scalar.DATE, LocalDate.of(2024, 5, 1), "d4e9ed2c6648b182"),
                arguments(TimeType.INSTANT, beforeEpoch, "e2da6c4069251e68"),
                arguments(TimeType.INSTANT.withDigits(9), beforeEpoch, "e2da6c4069251e68"));
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void valueHashesAsTheReferenceDoes(Type type, Object value, String expected) {
        RowType rowType = RowType.of(Field.optional("key", type));
        assertThat(Long.toHexString(KeyHash.hashes(rowType, List.of(0), batch(rowType, value))[0]))
                .isEqualTo(expected);
    }

    @Test
    void eachColumnSeedsTheNextAndTheRemainderIsUnsigned() {
        RowType rowType = RowType.of(Field.required("id", Scalar.INT32), Field.required("code", Scalar.TEXT));
        Batch batch = batch(rowType, 34, "AND");
        assertThat(KeyHash.hashes(rowType, List.of(1, 0), batch)).containsExactly(0xd48d7c339bc9f72fL);
        assertThat(KeyHash.buckets(rowType, List.of(1, 0), batch, 1000).get(0)).isEqualTo(743);
    }

    private static Batch batch(RowType rowType, Object... values) {
        AtomicReference<Batch> seen = new AtomicReference<>();
        Flow.of(rowType, List.of(Row.of(rowType, values)))
                .mapVectors(rowType, batch -> {
                    seen.set(batch);
                    return List.of(batch);
                })
                .toList();
        return seen.get();
    }
}
