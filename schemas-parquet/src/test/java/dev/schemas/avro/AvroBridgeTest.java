package dev.schemas.avro;

import static dev.schemas.testing.OrderSchema.ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.testing.Order;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;

class AvroBridgeTest {
    private final AvroBridge<Order> bridge = Avro.bridge(ORDER);
    private final Order order = Order.sample(2).get(1);

    @Test
    void genericRecordsAreValidAndHoldUnderlyingValues() {
        GenericRecord generic = bridge.toGeneric(order);
        assertThat(GenericData.get()
                        .validate(new Schema.Parser().parse(bridge.schema().toString()), generic))
                .isTrue();
        assertThat(generic.get("placed_at")).isEqualTo(1_700_000_001_000_001L);
        assertThat(generic.get("due")).isEqualTo(1);
    }

    @Test
    void listsOfSeveralBatchesCrossBothWays() {
        List<Order> orders = Order.sample(9000);
        assertThat(bridge.fromGeneric(bridge.toGeneric(orders))).isEqualTo(orders);
    }

    @Test
    void convertedValuesAreTakenToo() {
        GenericRecord generic = bridge.toGeneric(order);
        generic.put("placed_at", order.placedAt());
        generic.put("due", order.due().orElseThrow());
        generic.put("total", order.total());
        generic.put("token", order.token());
        assertThat(bridge.fromGeneric(generic)).isEqualTo(order);
    }

    @Test
    void instantWithMoreDigitsThanItsAvroTypeIsNotCut() {
        GenericRecord generic = bridge.toGeneric(order);
        generic.put("placed_at", order.placedAt().plusNanos(1));
        assertThatThrownBy(() -> bridge.fromGeneric(generic))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("does not match its own Avro schema");
    }

    @Test
    void numberThatItsAvroTypeCannotHoldIsNotCut() {
        GenericRecord generic = bridge.toGeneric(order);
        generic.put("id", 2.5);
        assertThatThrownBy(() -> bridge.fromGeneric(generic))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("does not match its own Avro schema");
    }

    @Test
    void olderSchemaIsReadByNameWithDefaults() {
        GenericRecord generic = bridge.toGeneric(order);
        assertThat(bridge.fromGeneric(List.of(generic, without(generic, "country"))))
                .extracting(Order::country)
                .containsExactly("c1", "??");
        assertThatThrownBy(() -> bridge.fromGeneric(without(generic, "id")))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("Order.id");
    }

    @Test
    void badValueNamesItsRowAndColumn() {
        List<GenericRecord> generic = bridge.toGeneric(Order.sample(3));
        generic.get(2).put("token", "not a UUID");
        assertThatThrownBy(() -> bridge.fromGeneric(generic))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("row 3: column \"token\"");
    }

    private static GenericRecord without(GenericRecord record, String name) {
        List<Schema.Field> fields = record.getSchema().getFields().stream()
                .filter(field -> !field.name().equals(name))
                .map(field -> new Schema.Field(field, field.schema()))
                .toList();
        GenericRecord older = new GenericData.Record(Schema.createRecord("older", null, null, false, fields));
        fields.forEach(field -> older.put(field.name(), record.get(field.name())));
        return older;
    }
}
