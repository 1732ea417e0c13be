package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shop.BlobSchema.BLOB;
import static shop.CartSchema.CART;
import static shop.UserSchema.USER;

import dev.schemas.Exprs;
import dev.schemas.Flow;
import dev.schemas.RecordWriter;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Unique;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a record's own code and nesting mean to a flow. */
class RecordRulesTest {
    @TempDir
    Path folder;

    @Schema
    record User(@Unique String mail, int age) {
        User {
            mail = mail.toLowerCase(Locale.ROOT);
            if (age < 0) {
                throw new IllegalArgumentException("a negative age");
            }
        }
    }

    @Schema
    record Blob(byte[] bytes) {}

    @Schema
    record Line(String sku, int quantity) {}

    @Schema
    record Cart(long id, List<Line> lines, Optional<Line> gift) {}

    private Flow<User> users(String csv) throws IOException {
        return Flow.read(Files.writeString(folder.resolve("users.csv"), csv), USER);
    }

    @Test
    void laterStepsSeeWhatTheConstructorMade() throws IOException {
        assertThat(users("mail,age\nA@X,3\n").filter(USER.mail.eq("a@x")).count())
                .isEqualTo(1);
        assertThatThrownBy(users("mail,age\na,3\nb,-1\n")::count)
                .hasMessageContainingAll("users.csv:3", "a negative age");
        assertThatThrownBy(users("mail,age\na,3\n").set(USER.age, -1)::count).hasMessageContaining("a negative age");
    }

    @Test
    void aUniqueFieldIsCheckedOnReadAndAtAs() throws IOException {
        assertThatThrownBy(users("mail,age\nA@X,3\nb,4\na@x,5\n")::count)
                .hasMessageEndingWith(
                        "users.csv:4: column \"mail\": \"a@x\" is in an earlier row too (User.mail is @Unique)");
        assertThatThrownBy(users("mail,age\na,3\nb,4\n")
                        .set("mail", Exprs.value("same"))
                        .as(USER)::count)
                .hasMessageContaining("users.csv:3");
    }

    @Test
    void aReusedArrayDoesNotChangeWhatWasWritten() {
        byte[] reused = new byte[1];
        Iterable<Blob> blobs = () -> IntStream.rangeClosed(1, 3)
                .mapToObj(i -> {
                    reused[0] = (byte) i;
                    return new Blob(reused);
                })
                .iterator();
        try (RecordWriter<Blob> writer = Flow.writer(folder + "/one.parquet", BLOB)) {
            blobs.forEach(writer::write);
            writer.commit();
        }
        Flow.of(BLOB, blobs).write(folder + "/two.parquet");
        assertThat(Flow.read(folder + "/*.parquet", BLOB).stream().map(blob -> (int) blob.bytes()[0]))
                .containsExactly(1, 2, 3, 1, 2, 3);
    }

    @Test
    void typedPathsGoThroughListsAndOptionals() {
        Cart cart = new Cart(1, List.of(new Line("a", 1), new Line("b", 2)), Optional.empty());
        // snippet: nested
        Cart doubled = Flow.ofOne(CART, cart)
                .filter(CART.lines.any(CART.lines.sku.eq("b")))
                .set(CART.lines.quantity, CART.lines.quantity.times(2))
                .single();
        // end snippet
        assertThat(doubled.lines()).containsExactly(new Line("a", 2), new Line("b", 4));
        assertThat(Flow.ofOne(CART, cart)
                        .set(CART.gift.quantity, CART.gift.quantity.plus(1))
                        .single())
                .isEqualTo(cart);
        assertThatThrownBy(() -> Flow.ofOne(CART, cart).groupBy(CART.lines.sku))
                .hasMessageContainingAll("any", "all", "explode");
    }
}
