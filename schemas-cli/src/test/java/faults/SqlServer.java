package faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A schema on a server of .ci/servers, whose tables have their files in the test's folder. */
abstract class SqlServer extends Disk {
    final String server;
    final String name;

    SqlServer(Path folder, String variable) {
        super(folder);
        this.server = Store.server(variable);
        this.name = Store.nameFor(folder);
    }

    /** Runs statements on the server, and returns the first column of their results. */
    final List<String> run(String... statements) {
        List<String> values = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(server);
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                if (statement.execute(sql)) {
                    for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                        values.add(rows.getString(1));
                    }
                }
            }
            return values;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Gives the test's folder to the user of the server, who owns the folder {@code data}. */
    final void handOver(String data) {
        try {
            Files.setPosixFilePermissions(folder.getParent(), PosixFilePermissions.fromString("rwxr-xr-x"));
            Files.setOwner(folder, Files.getOwner(Path.of(data)));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<String> tables(String url) throws SQLException {
        List<String> names = new ArrayList<>();
        try (Connection connection = DriverManager.getConnection(url);
                ResultSet tables = connection
                        .getMetaData()
                        .getTables(connection.getCatalog(), connection.getSchema(), "%", null)) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        return names.stream().sorted().toList();
    }

    @Override
    public List<String> inventory() throws Exception {
        return tables(address());
    }

    static final class Postgres extends SqlServer {
        Postgres(Path folder) {
            super(folder, "SCHEMAS_TEST_POSTGRESQL");
            handOver(run("SHOW data_directory").get(0));
            run("CREATE SCHEMA " + name, "CREATE TABLESPACE " + name + " LOCATION '" + folder + "'");
        }

        @Override
        public String address() {
            return server + "&currentSchema=" + name + "&options=-c%20default_tablespace=" + name;
        }

        @Override
        public void drop() {
            run("DROP SCHEMA " + name + " CASCADE", "DROP TABLESPACE " + name);
        }
    }

    /** A trigger raises the error of a full disk, since on a real one InnoDB may stop the server as it rolls back. */
    static final class MariaDb extends SqlServer {
        MariaDb(Path folder) {
            super(folder, "SCHEMAS_TEST_MARIADB");
            run(
                    "CREATE DATABASE " + name,
                    "USE " + name,
                    "CREATE TABLE sales (id BIGINT PRIMARY KEY, note VARCHAR(64), shop VARCHAR(8))",
                    "CREATE TABLE no_room (id INT) ENGINE MEMORY",
                    "CREATE TRIGGER refusal BEFORE INSERT ON sales FOR EACH ROW IF EXISTS (SELECT 1 FROM no_room) THEN"
                            + " SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1114, MESSAGE_TEXT = 'The table is full'; END IF");
        }

        @Override
        public void setFull(boolean full) {
            run("USE " + name, full ? "INSERT INTO no_room VALUES (1)" : "DELETE FROM no_room");
        }

        @Override
        public String address() {
            return server.replace("/?", "/" + name + "?");
        }

        @Override
        public String whenFull() {
            return "is full";
        }

        @Override
        public void drop() {
            run("DROP DATABASE " + name);
        }
    }

    static final class Hive extends SqlServer {
        Hive(Path folder) {
            super(folder, "SCHEMAS_TEST_HIVE");
            run("CREATE DATABASE " + name + " LOCATION '" + folder.toUri() + "'");
        }

        @Override
        public String address() {
            return server.replace("/default", "/" + name);
        }

        @Override
        public List<String> inventory() throws Exception {
            return new Disk(folder).inventory();
        }

        @Override
        public void drop() {
            run("DROP DATABASE " + name + " CASCADE");
        }
    }
}
