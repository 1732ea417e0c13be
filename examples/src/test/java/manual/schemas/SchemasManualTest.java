package manual.schemas;

import static manual.schemas.ItemSchema.ITEM;
import static manual.schemas.OfficeSchema.OFFICE;
import static manual.schemas.PaymentSchema.PAYMENT;
import static manual.schemas.PurchaseSchema.PURCHASE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.Flow;
import dev.schemas.Pipelines;
import dev.schemas.Row;
import dev.schemas.annotation.Convert;
import dev.schemas.annotation.Converter;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Length;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Pipeline;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Sensitive;
import dev.schemas.document.SchemaDocument;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SchemasManualTest {
    // snippet: purchase
    /**
     * What a customer bought.
     *
     * @param country where the goods go
     */
    @Schema(
            table = "purchases",
            targets = {"postgresql", "hive"})
    record Purchase(
            @Key long id,
            @Partition @Length(max = 2) String country,
            @Default("web") String channel,
            @Default("[]") List<Item> items,
            Optional<Instant> paidAt) {}

    @Schema
    record Item(
            String sku,
            @Min(1) int quantity,
            @Decimal(precision = 12, scale = 2) BigDecimal price) {}
    // end snippet

    // snippet: union
    @Schema
    sealed interface Payment {
        @Schema
        record Card(@Sensitive String number) implements Payment {}

        @Schema
        record BankTransfer(String iban) implements Payment {}

        record Cash() implements Payment {}
    }
    // end snippet

    // snippet: converter
    static final class Zones implements Converter<ZoneId, String> {
        @Override
        public String toStored(ZoneId zone) {
            return zone.getId();
        }

        @Override
        public ZoneId fromStored(String id) {
            return ZoneId.of(id);
        }
    }

    @Schema
    record Office(String city, @Convert(Zones.class) ZoneId zone) {}
    // end snippet

    // snippet: pipeline
    @Pipeline
    static Flow<Row> perChannel(Flow<Purchase> purchases, @Default("DE") String country) {
        return purchases.filter(PURCHASE.country.eq(country)).countBy("channel");
    }
    // end snippet

    @Test
    void buildersFillDefaultsAndWithersCopy() {
        // snippet: builders
        Item pen = ITEM.builder()
                .sku("pen")
                .quantity(2)
                .price(new BigDecimal("1.50"))
                .build();
        Purchase first =
                PURCHASE.builder().id(1).country("DE").items(List.of(pen)).build();

        Purchase second = PURCHASE.toBuilder(first).id(2).build();
        Purchase french = PURCHASE.with(first, PURCHASE.country, "FR");
        Purchase doubled = PURCHASE.update(first, PURCHASE.items.quantity, n -> n.intValue() * 2);
        // end snippet
        assertThat(second).isEqualTo(new Purchase(2, "DE", "web", List.of(pen), Optional.empty()));
        assertThat(french.country()).isEqualTo("FR");
        assertThat(doubled.items().get(0).quantity()).isEqualTo(4);
    }

    @Test
    void unionHasAColumnForEachCase() {
        assertThat(PAYMENT.rowType().columns()).containsExactly("bank_transfer", "card", "cash");
    }

    @Test
    void convertedFieldTakesItsOwnTypeOrTheStoredOne() {
        Office oslo = new Office("Oslo", ZoneId.of("Europe/Oslo"));
        assertThat(Flow.of(OFFICE, List.of(oslo, new Office("Lima", ZoneId.of("America/Lima"))))
                        .filter(OFFICE.zone
                                .eq(oslo.zone())
                                .and(OFFICE.zone.stored().gt("B")))
                        .toList())
                .containsExactly(oslo);
    }

    @Test
    void pipelinePassesItsCheckAndRuns() {
        // snippet: check
        Pipelines.check(SchemasManualTest.class);
        // end snippet
        Purchase one = PURCHASE.builder().id(1).country("DE").build();
        assertThat(perChannel(Flow.ofOne(PURCHASE, one), "DE").count()).isEqualTo(1);
    }

    @Test
    void documentInTheManualIsValid() throws IOException {
        Matcher json = Pattern.compile("```json\\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/schemas.md")));
        assertThat(json.find()).isTrue();
        assertThat(SchemaDocument.read(json.group(1)).rowType())
                .hasToString("{sku: String, unit_price: decimal(12, 2), tags: List<String>?}");
    }
}
