package dev.schemas.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatchCodecTest {
    private static final RowType POINT =
            RowType.of(Field.required("x", Scalar.FLOAT64), Field.optional("label", Scalar.TEXT));
    private static final RowType TYPE = RowType.of(
            Field.optional("n", Scalar.INT64),
            Field.optional("wide", new DecimalType(38, 2)),
            Field.optional("points", new ListType(POINT, true)),
            Field.optional("map", new MapType(Scalar.TEXT, new ListType(Scalar.DATE, false), false)),
            Field.optional("encoded", Scalar.TEXT),
            Field.optional("constant", Scalar.TEXT));

    private static Batch batch(String source) {
        List<Vector> columns = List.of(
                Values.toVector(Scalar.INT64, Arrays.asList(Long.MIN_VALUE, null, 3L)),
                Values.toVector(
                        TYPE.field(1).type(),
                        Arrays.asList(new BigDecimal("-123456789012345678901234567890.12"), null, BigDecimal.ONE)),
                Values.toVector(
                        TYPE.field(2).type(),
                        Arrays.asList(Arrays.asList(Map.of("x", Double.NaN, "label", "é"), null), null, List.of())),
                Values.toVector(
                        TYPE.field(3).type(), Arrays.asList(Map.of(), null, Map.of("k", List.of(LocalDate.EPOCH)))),
                DictionaryVector.picking(
                        Values.toVector(Scalar.TEXT, List.of("a", "b")).asBytes(), new int[] {1, -1, 1}, 3),
                new ConstantVector(3, Values.toVector(Scalar.TEXT, List.of("same"))));
        return new Batch(3, columns, Origins.lines(source, new long[] {2, 5, 9}));
    }

    @Test
    void everyVectorFormOriginAndPositionSurvives() {
        Batch mixed =
                Batch.concat(TYPE, List.of(batch("a.csv"), batch("b.csv"))).gather(new int[] {5, 0, 1, 3}, 4);
        for (Batch original : List.of(batch("a.csv").at(new Position(4, 7)), mixed, mixed.slice(0, 0))) {
            Batch copy = BatchCodec.decode(TYPE, BatchCodec.encode(original));
            assertThat(copy.position()).isEqualTo(original.position());
            for (int i = 0; i < TYPE.size(); i++) {
                assertThat(Values.toList(TYPE.field(i).type(), copy.column(i)))
                        .isEqualTo(Values.toList(TYPE.field(i).type(), original.column(i)));
            }
        }
        Origins origins = BatchCodec.decode(TYPE, BatchCodec.encode(mixed)).origins();
        assertThat(IntStream.range(0, 4).mapToObj(row -> origins.at(row).toString()))
                .containsExactly("b.csv:9", "a.csv:2", "a.csv:5", "b.csv:2");
        assertThat(Values.toList(Scalar.TEXT, mixed.column(4))).containsExactly("b", "b", null, "b");
    }

    @Test
    void anotherVersionIsRefused() {
        byte[] bytes = BatchCodec.encode(batch("a.csv"));
        bytes[0]++;
        assertThatThrownBy(() -> BatchCodec.decode(TYPE, bytes)).hasMessageContaining("format version 2");
    }
}
