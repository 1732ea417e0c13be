package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shop.ParcelSchema.PARCEL;
import static shop.PaymentCardSchema.PAYMENT_CARD;

import dev.schemas.Flow;
import dev.schemas.annotation.Code;
import dev.schemas.annotation.Convert;
import dev.schemas.annotation.Converter;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Sensitive;
import dev.schemas.error.DataException;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Window;
import dev.schemas.file.Locations;
import dev.schemas.type.Scalar;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Generated fields whose Java values are not what is stored: enums with codes, lists, maps, records and converters. */
class TypedFieldsTest {
    enum Stage {
        @Code("P")
        PACKED,
        @Code("S")
        SENT
    }

    @Schema
    record Stop(String city) {}

    @Schema
    record Parcel(
            Stage stage,
            List<String> tags,
            Set<Stage> passed,
            List<Stop> stops,
            int[] sizes,
            Map<Stage, Integer> days) {}

    record Pin(int digits) {}

    static final class Pins implements Converter<Pin, String> {
        @Override
        public String toStored(Pin value) {
            return Integer.toString(value.digits());
        }

        @Override
        public Pin fromStored(String stored) {
            return new Pin(Integer.parseInt(stored));
        }
    }

    @Schema
    record Holder(String name) {
        Holder {
            if (name.contains("!")) {
                throw new IllegalArgumentException("odd name " + name);
            }
        }
    }

    @Schema
    record PaymentCard(
            @Sensitive @Convert(Pins.class) Pin pin,
            @Sensitive Holder holder) {}

    private final Flow<Parcel> parcels = Flow.of(
            PARCEL,
            List.of(
                    new Parcel(Stage.PACKED, List.of("a"), Set.of(), List.of(), new int[] {1}, Map.of(Stage.PACKED, 1)),
                    new Parcel(
                            Stage.SENT,
                            List.of("b", "c"),
                            Set.of(Stage.PACKED),
                            List.of(new Stop("Ulm")),
                            new int[] {2},
                            Map.of(Stage.SENT, 2))));

    private List<String> values(Expr value) {
        return parcels.add("result", value).toList().stream()
                .map(row -> "" + row.get("result"))
                .toList();
    }

    @Test
    void enumIsSpeltAsItsCode() {
        assertThat(values(PARCEL.stage.toText())).containsExactly("P", "S");
        assertThat(values(PARCEL.stage.cast(Scalar.TEXT))).containsExactly("P", "S");
    }

    @Test
    void windowFunctionsTakeEnumsAndLists() {
        assertThat(values(PARCEL.stage.lag(1))).containsExactly("null", "P");
        assertThat(values(PARCEL.tags.lead(1))).containsExactly("[b, c]", "null");
        assertThat(values(PARCEL.stage.max().over(Window.ALL))).containsExactly("S", "S");
    }

    @Test
    void listIsSearchedForAJavaValue() {
        assertThat(values(PARCEL.tags.indexOf("c"))).containsExactly("-1", "1");
        assertThat(values(PARCEL.passed.contains(Stage.PACKED))).containsExactly("false", "true");
        assertThat(values(PARCEL.stops.contains(new Stop("Ulm")))).containsExactly("false", "true");
        assertThat(values(PARCEL.sizes.contains(2))).containsExactly("false", "true");
    }

    @Test
    void mapIsLookedUpByAnEnumWithACode() {
        assertThat(values(PARCEL.days.get(Stage.SENT))).containsExactly("null", "2");
        assertThat(values(PARCEL.days.containsKey(Stage.PACKED))).containsExactly("true", "false");
    }

    @Test
    void whatCodeThrowsAboutASensitiveFieldIsWithheld() {
        assertThatThrownBy(() -> cards("{\"pin\": \"47x11\", \"holder\": {\"name\": \"Ada\"}}"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("NumberFormatException")
                .hasMessageNotContaining("47x11")
                .hasNoCause();
        assertThatThrownBy(() -> cards("{\"pin\": \"4711\", \"holder\": {\"name\": \"Ada!\"}}"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("IllegalArgumentException")
                .hasMessageNotContaining("Ada");
    }

    private static List<PaymentCard> cards(String json) {
        String location = Locations.of(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)), "jsonl");
        return Flow.read(location, PAYMENT_CARD).toList();
    }
}
