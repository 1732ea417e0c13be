package shapes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shapes.BasketSchema.BASKET;
import static shapes.DefaultsSchema.DEFAULTS;
import static shapes.ScalarsSchema.SCALARS;
import static shapes.TaggedSchema.TAGGED;

import dev.schemas.Flow;
import dev.schemas.annotation.Schema;
import dev.schemas.error.DataException;
import dev.schemas.error.JobException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shapes.Shapes.Address;
import shapes.Shapes.Basket;
import shapes.Shapes.Defaults;
import shapes.Shapes.Email;
import shapes.Shapes.Line;
import shapes.Shapes.Payment;
import shapes.Shapes.Scalars;
import shapes.Shapes.Status;
import shapes.Shapes.Tagged;

class ShapesInFlowsTest {
    @TempDir
    Path folder;

    @Test
    void everyScalarSurvivesACsvFile() throws IOException {
        Path file = folder.resolve("all.csv");
        Flow.ofOne(SCALARS, CodecTest.scalars()).write(file);
        assertThat(Files.readString(file)).contains(",größer,", ",a@b,Asia/Tokyo");
        assertThat(Flow.read(file, SCALARS).toList()).containsExactly(CodecTest.scalars());
    }

    @Test
    void literalsAreWrittenInTheRecordsOwnTypes() throws IOException {
        Scalars value = CodecTest.scalars();
        Flow<Scalars> kept = Flow.ofOne(SCALARS, value)
                .filter(SCALARS.status.eq(Status.BIG).and(SCALARS.status.lt(Status.SHUT)))
                .filter(SCALARS.email
                        .eq(new Email("a@b"))
                        .and(SCALARS.email.stored().gt("a")))
                .filter(SCALARS.year.eq(2024).and(SCALARS.huge.eq(value.huge())).and(SCALARS.json.eq(value.json())))
                .filter(SCALARS.span
                        .lt(Duration.ZERO)
                        .and(SCALARS.yearMonth.eq(value.yearMonth()))
                        .and(SCALARS.offset.eq(value.offset())))
                .set(SCALARS.status, Status.OPEN)
                .set(SCALARS.zone, ZoneId.of("UTC"));
        assertThat(kept.toList())
                .containsExactly(SCALARS.toBuilder(value)
                        .status(Status.OPEN)
                        .zone(ZoneId.of("UTC"))
                        .build());
    }

    @Test
    void recordsAndListsOfThemCanBeAssigned() {
        Line line = new Line("a", 1, Status.BIG);
        Basket basket = Flow.ofOne(BASKET, BASKET.builder().id(1).build())
                .set(BASKET.address, new Address("Oslo", null))
                .set(BASKET.lines, List.of(line))
                .set(BASKET.payment, new Payment.Cash())
                .set(BASKET.lines.status, Status.OPEN)
                .filter(BASKET.address.city.eq("Oslo"))
                .single();
        assertThat(basket)
                .isEqualTo(new Basket(
                        1,
                        Optional.of(new Address("Oslo", null)),
                        List.of(new Line("a", 1, Status.OPEN)),
                        Optional.of(new Payment.Cash())));
    }

    @Test
    void defaultMethodFillsAnAbsentColumnForEachRow() throws IOException {
        Path file = Files.writeString(folder.resolve("names.csv"), "name\na\nb\n");
        assertThat(Flow.read(file, DEFAULTS).toList())
                .hasSize(2)
                .map(Defaults::serial)
                .doesNotHaveDuplicates();
    }

    @Test
    void converterRefusesARowEvenIfNoRecordIsAskedFor() {
        Flow<Tagged> flow = Flow.ofOne(TAGGED, new Tagged(Set.of(), Status.OPEN, URI.create("a"), new Email("a@b")))
                .set(TAGGED.email.stored(), "ab");
        assertThatThrownBy(() -> flow.write(folder.resolve("out.jsonl")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("no at sign");
    }

    @Schema
    record Cents(String label, long amount) {
        Cents {
            label = label.strip();
            amount *= 100;
        }
    }

    @Test
    void constructorThatChangesItsOwnResultsFailsTheJob() throws IOException {
        Path file = Files.writeString(folder.resolve("cents.csv"), "label,amount\n a ,0\n");
        assertThat(Flow.read(file, CentsSchema.CENTS).toList()).containsExactly(new Cents("a", 0));

        Files.writeString(file, "label,amount\na,3\n");
        assertThatThrownBy(() ->
                        Flow.read(file, CentsSchema.CENTS).filter(cents -> true).write(folder.resolve("out.csv")))
                .isInstanceOf(JobException.class)
                .hasMessageContaining("the constructor of Cents changes amount each time it runs");
        assertThat(folder.resolve("out.csv")).doesNotExist();
    }
}
