package dev.schemas.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.schemas.ddl.Dialects;
import dev.schemas.ddl.SqlDialect;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** The databases that the tests run on. The servers are those that .ci/servers starts. */
enum Server {
    H2("h2"),
    SQLITE("sqlite"),
    DUCKDB("duckdb"),
    POSTGRESQL("postgresql"),
    MARIADB("mysql"),
    /** The MariaDB server, through MySQL's driver. */
    CONNECTOR_J("mysql");

    private final String dialect;

    Server(String dialect) {
        this.dialect = dialect;
    }

    SqlDialect dialect() {
        return (SqlDialect) Dialects.named(dialect);
    }

    boolean isMySql() {
        return dialect.equals("mysql");
    }

    /** Opens an empty database. */
    TestDatabase open(Path folder) throws SQLException {
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        return switch (this) {
            case H2 -> new TestDatabase(this, "jdbc:h2:mem:" + name, null);
            case SQLITE -> new TestDatabase(this, "jdbc:sqlite:" + folder.resolve(name) + "?synchronous=OFF", null);
            case DUCKDB -> new TestDatabase(this, "jdbc:duckdb:" + folder.resolve(name), null);
            case POSTGRESQL -> {
                String url = create("SCHEMAS_TEST_POSTGRESQL", "CREATE SCHEMA " + name);
                yield new TestDatabase(this, url + "&currentSchema=" + name, "DROP SCHEMA " + name + " CASCADE");
            }
            case MARIADB, CONNECTOR_J -> {
                String url = create("SCHEMAS_TEST_MARIADB", "CREATE DATABASE " + name)
                        .replace("/?", "/" + name + "?")
                        .replace("mariadb", this == MARIADB ? "mariadb" : "mysql");
                yield new TestDatabase(this, url, "DROP DATABASE " + name);
            }
        };
    }

    private static String create(String variable, String sql) throws SQLException {
        String url = System.getenv(variable);
        if (System.getenv("CI") != null) {
            assertThat(url).as(variable + ", which .ci/servers sets").isNotNull();
        }
        assumeTrue(url != null, variable + " is not set; source .ci/servers to start the server");
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
        return url;
    }
}
