package dev.schemas.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class GuardsTest {
    private static final RowType TYPE = RowType.of(Field.optional("name", Scalar.TEXT));
    private static final String ROWS = "<r><a><name>%s</name></a></r>";

    @TempDir
    Path folder;

    private Xml file(String text) throws IOException {
        return Xml.file(Files.writeString(folder.resolve("a.xml"), text));
    }

    private static void assertRefused(Xml source, String... words) {
        assertThatThrownBy(() -> Flow.read(source, TYPE).count())
                .isInstanceOf(DataException.class)
                .hasMessageContaining(source.name() + ":")
                .hasMessageContainingAll(words)
                .hasMessageNotContaining("swordfish");
    }

    @Test
    void entitiesAreNeverExpanded() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret.txt"), "swordfish");
        Path rules = Files.writeString(folder.resolve("rules.dtd"), "<!ENTITY x 'swordfish'>");
        assertRefused(
                file("<!DOCTYPE r [<!ENTITY x SYSTEM '" + secret.toUri() + "'>]>" + ROWS.formatted("&x;")), "DOCTYPE");
        assertRefused(file("<!DOCTYPE r [<!ENTITY y 'ha'><!ENTITY x '&y;&y;'>]>" + ROWS.formatted("&x;")), "DOCTYPE");
        assertRefused(
                file("<!DOCTYPE r SYSTEM '" + rules.toUri() + "'>" + ROWS.formatted("&x;")), "DTDs are never read");
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void nothingThatADocumentRefersToIsFetched() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            String url = "http://127.0.0.1:" + server.getLocalPort() + "/rules.dtd";
            assertThat(Flow.read(file("<!DOCTYPE r SYSTEM '" + url + "'>" + ROWS.formatted("x")), TYPE)
                            .toList())
                    .containsExactly(Row.of(TYPE, "x"));
            assertRefused(file("<!DOCTYPE r [<!ENTITY % p SYSTEM '" + url + "'>%p;]><r/>"), "DOCTYPE");
            server.setSoTimeout(1);
            assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void nameHoldsNoPassword() {
        Xml source = Xml.file("ftp://ann:swordfish@127.0.0.1/a.xml");
        assertThat(source.name() + source).contains("a.xml").doesNotContain("swordfish");
    }

    @Test
    void inputPastALimitNamesIt() throws IOException {
        assertRefused(file("<a>".repeat(100_000)), "200 levels", "maxDepth");
        assertRefused(file(ROWS.formatted("x".repeat(100_000))).maxRowBytes(1000), "maxRowBytes");
        assertRefused(file(ROWS.formatted("<b/>".repeat(1000))).element("a").maxRowBytes(1000), "maxRowBytes");
        assertRefused(file("<r><a name='" + "x".repeat(100_000) + "'/></r>").maxRowBytes(1000), "maxRowBytes");
        assertRefused(file("<r><!--" + "x".repeat(100_000) + "--></r>").maxRowBytes(1000), "maxRowBytes");
        assertRefused(file(ROWS.formatted("<b/><c/><d/>")).maxColumns(4), "maxColumns");
    }

    @Test
    void damageIsReportedWithItsLineAfterTheRowsBeforeIt() throws IOException {
        Xml source = file("<r>\n<a><name>x</name></a>\n<a><name>y</name></a>\n<a><name>z</a></r>");
        assertRefused(source, ":4:", "not well-formed");
        assertThat(Flow.read(source, TYPE).limit(2).count()).isEqualTo(2);
        assertRefused(file("<r><a><name>x</name></a><a><name>y</name></a>"), "cut off");
        assertRefused(file(""), "no element");
    }

    @Test
    void parsersWordsDoNotShowSensitiveText() throws IOException {
        RowType secret = TYPE.map(field -> field.with(new Trait.Sensitive()));
        for (String value : List.of("a&swordfish;", "a<swordfish>b", "a<swordfish:b/>")) {
            Xml source = file(ROWS.formatted(value));
            assertThatThrownBy(() -> Flow.read(source, secret).count())
                    .isInstanceOf(DataException.class)
                    .hasMessageNotContaining("swordfish")
                    .hasNoCause();
        }
    }
}
