package dev.schemas.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** An empty schema on a server of .ci/servers, seen through plain JDBC. */
public final class Scratch implements AutoCloseable {
    private final String name = "job_" + UUID.randomUUID().toString().replace("-", "");
    private final Connection connection;
    private final String url;

    private Scratch(String variable, String use, String inUrl, String inScratchUrl) throws SQLException {
        String server = System.getenv(variable);
        assumeTrue(server != null || System.getenv("CI") != null, variable + " is not set; source .ci/servers");
        assertThat(server).as(variable).contains(inUrl);
        url = server.replace(inUrl, inScratchUrl.replace("NAME", name));
        connection = DriverManager.getConnection(server);
        run("CREATE SCHEMA " + name, use + name);
    }

    public static Scratch postgres() throws SQLException {
        return new Scratch("SCHEMAS_TEST_POSTGRESQL", "SET search_path = ", "?", "?currentSchema=NAME&");
    }

    public static Scratch hive() throws SQLException {
        return new Scratch("SCHEMAS_TEST_HIVE", "USE ", "/default", "/NAME");
    }

    public String url() {
        return url;
    }

    public void run(String... statements) throws SQLException {
        for (String sql : statements) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        }
    }

    /** Returns each row as its values' text, joined with bars. */
    public List<String> select(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> all = new ArrayList<>();
            while (rows.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    row.add(rows.getString(i));
                }
                all.add(row.toString());
            }
            return all;
        }
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            run("DROP SCHEMA " + name + " CASCADE");
        }
    }
}
