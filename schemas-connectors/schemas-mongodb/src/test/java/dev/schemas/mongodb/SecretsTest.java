package dev.schemas.mongodb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Report;
import dev.schemas.Table;
import dev.schemas.error.SchemasException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.bson.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest extends OnMongo {
    private static void assertNowhere(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(failure).isInstanceOf(SchemasException.class);
        assertThat(trace.toString()).doesNotContain("hunter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hunter2", "hunter@2", "hunter/2", "1/hunter", "1/hunter?a=b", "hunter:2", "hunter%zz"})
    void wrongOrUnescapedPasswordIsInNoError(String password) {
        assertThatThrownBy(() -> Flow.read(Mongo.collection(url.replace("//", "//ann:" + password + "@"), "things")))
                .satisfies(SecretsTest::assertNowhere);
    }

    @Test
    void passwordBesideTheConnectionStringNeedsNoEscaping() {
        String password = "hunter @:/?%+ é";
        database.runCommand(
                new Document("createUser", "ann").append("pwd", password).append("roles", List.of("readWrite")));
        Mongo things = Mongo.collection(url.replace("//", "//ann@"), "things").password(password);
        Report report = Table.ofColumn("n", List.of(1)).write(things);
        assertStored("{n: 1}");
        assertThat(report + " " + things + Flow.read(things).explain())
                .contains("things")
                .doesNotContain("hunter");
    }

    @Test
    void sensitiveValuesAreInNoError() {
        Field secret =
                Field.required("pin", Scalar.TEXT).with(new Trait.Sensitive()).with(new Trait.Key());
        assertThatThrownBy(() ->
                        Table.ofColumn(secret, List.of("hunter", "hunter")).write(things()))
                .hasMessageContaining("same key")
                .satisfies(SecretsTest::assertNowhere);
        insert("{_id: 'hunter', pin: 'hunter'}");
        assertThatThrownBy(() -> Flow.read(things(), RowType.of(secret.withType(Scalar.INT32)))
                        .count())
                .satisfies(SecretsTest::assertNowhere);
    }
}
