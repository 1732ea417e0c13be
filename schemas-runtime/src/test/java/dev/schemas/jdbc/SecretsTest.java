package dev.schemas.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.schemas.error.SchemasException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    static String everythingSaidBy(Throwable failure) {
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    /** Each URL is refused before any connection is tried. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:nosuch://host/db?user=a&password=hunter2",
                "jdbc:nosuch:thin:scott/hunter2@host:1521:db",
                "jdbc:nosuch://host:50000/db:user=a;password=hunter2;",
                "jdbc:nosuch://a:hunter2?x=1@host/db",
                "jdbc:nosuch://(host=h,password=hunter2)/db",
                "jdbc:h2:relative;USER=a;PASSWORD=hunter2",
                "jdbc:h2:mem:x;PASSWORD=hunter2;NOT_A_SETTING",
                "jdbc:postgresql://a:hunter2@127.0.0.1/db",
                "jdbc:mariadb://a:hunter2@127.0.0.1/db",
                "jdbc:mariadb://127.0.0.1:noport/db?password=p@hunter2",
                "postgres://a:hunter2@host/db"
            })
    void passwordIsInNoNameMessageOrCause(String url) {
        List<String> names = new ArrayList<>();
        Throwable thrown = catchThrowable(() -> {
            JdbcTable table = Jdbc.table(url, "t");
            names.addAll(List.of(
                    table.name(), table.toString(), Jdbc.query(url, "SELECT 1").toString()));
            table.discover();
        });
        assertThat(thrown).isInstanceOf(SchemasException.class);
        assertThat(names + everythingSaidBy(thrown)).doesNotContain("hunter2");
    }

    @Test
    void nameKeepsTheHostAndDatabase() {
        assertThat(Jdbc.table("jdbc:postgresql://db.example.org:5432/shop?user=a@b&password=x@y", "orders")
                        .name())
                .isEqualTo("table orders at jdbc:postgresql://db.example.org:5432/shop");
    }
}
