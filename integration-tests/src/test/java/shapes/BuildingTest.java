package shapes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shapes.AddressSchema.ADDRESS;
import static shapes.BasketSchema.BASKET;
import static shapes.BoxesSchema.BOXES;
import static shapes.DefaultsSchema.DEFAULTS;
import static shapes.LineSchema.LINE;
import static shapes.ScalarsSchema.SCALARS;

import dev.schemas.error.ValidationException;
import java.io.IOException;
import java.time.Year;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import shapes.Shapes.Address;
import shapes.Shapes.Basket;
import shapes.Shapes.Boxes;
import shapes.Shapes.Defaults;
import shapes.Shapes.Line;
import shapes.Shapes.Payment;
import shapes.Shapes.Status;

class BuildingTest {
    private static final Basket FULL = BASKET.builder()
            .id(1)
            .address(new Address("Oslo", null))
            .lines(List.of(new Line("a", 1, Status.OPEN), new Line("b", 2, Status.SHUT)))
            .payment(new Payment.BankTransfer("DE1"))
            .build();

    @Test
    void builderFillsDefaultsAndCallsTheirMethodEachTime() {
        DefaultsSchema.Builder builder = DEFAULTS.builder().name("a");
        Defaults first = builder.build();
        assertThat(List.of(first.size(), first.note(), first.tags())).containsExactly(7, Optional.of("x"), Map.of());
        assertThat(builder.build().serial()).isGreaterThan(first.serial());
        assertThat(builder.note(Optional.empty()).build().note()).isEmpty();
    }

    @Test
    void builderNamesEveryMissingComponent() {
        assertThatThrownBy(() -> LINE.builder().sku(null).build())
                .isInstanceOf(ValidationException.class)
                .hasMessage("Line needs a value for sku, quantity");
    }

    @Test
    void copyKeepsWhatIsNotSet() {
        assertThat(BASKET.toBuilder(FULL).id(2).build())
                .isEqualTo(new Basket(2, FULL.address(), FULL.lines(), FULL.payment()));
    }

    @Test
    void withersReachThroughOptionalsListsAndUnions() {
        assertThat(BASKET.with(FULL, BASKET.address.city, "Bergen").address()).contains(new Address("Bergen", null));
        assertThat(BASKET.with(FULL, BASKET.address, null).address()).isEmpty();
        assertThat(BASKET.update(FULL, BASKET.lines.quantity, n -> n.longValue() * 10)
                        .lines())
                .map(Line::quantity)
                .containsExactly(10, 20);
        assertThat(BASKET.update(FULL, BASKET.lines, lines -> lines.subList(1, 2))
                        .lines())
                .map(Line::sku)
                .containsExactly("b");
        assertThat(BASKET.with(FULL, BASKET.payment.bankTransfer.iban, "NO2").payment())
                .contains(new Payment.BankTransfer("NO2"));
    }

    @Test
    void witherLeavesAloneWhatIsAbsent() {
        assertThat(BASKET.with(FULL, BASKET.payment.card.number, "1234")).isEqualTo(FULL);
        assertThat(BASKET.update(FULL, BASKET.address.street, String::strip)).isEqualTo(FULL);
    }

    @Test
    void witherTakesTheValuesOfTheTypedField() throws IOException {
        Boxes boxes = BOXES.builder()
                .z(true)
                .b((byte) 1)
                .s((short) 1)
                .l(1L)
                .f(1f)
                .d(1.0)
                .c('a')
                .build();
        assertThat(BOXES.update(BOXES.with(boxes, BOXES.oi, 4L), BOXES.oi, n -> n.intValue() + 1)
                        .oi())
                .hasValue(5);
        assertThat(BOXES.update(boxes, BOXES.c, text -> text.replace('a', 'b')).c())
                .isEqualTo('b');
        assertThat(SCALARS.update(CodecTest.scalars(), SCALARS.year, n -> n.intValue() + 1)
                        .year())
                .isEqualTo(Year.of(2025));
        assertThatThrownBy(() -> BOXES.with(boxes, BOXES.b, 300))
                .hasMessage("Boxes.b: \"300\" is outside the range of byte");
        assertThatThrownBy(() -> BOXES.with(boxes, BOXES.i, 2.5)).hasMessageContaining("is not a whole number");
    }

    @Test
    void witherRunsTheConstructorAndRefusesOtherFields() {
        assertThatThrownBy(() -> BASKET.with(FULL, BASKET.lines.quantity, -1)).hasMessage("the quantity is negative");
        assertThatThrownBy(() -> BASKET.with(FULL, ADDRESS.city, "x"))
                .hasMessage("Address.city is not a field of Basket");
    }
}
