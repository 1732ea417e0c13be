package dev.schemas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Runs the command in this process, on the files of one folder. */
final class Shell {
    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private byte[] input = {};
    private String terminals = "";

    /** What a command left, with the folder's name taken out. */
    record Result(int status, byte[] bytes, String err) {
        String out() {
            return new String(bytes, UTF_8);
        }

        /** Returns the output of a command that must have succeeded in silence. */
        String done() {
            assertThat(err).isEmpty();
            assertThat(status).isZero();
            return out();
        }

        /** Returns the error of a command that must have ended with a status, and no stack trace. */
        String failed(int expected) {
            assertThat(status).as(err).isEqualTo(expected);
            assertThat(err).doesNotContain("\tat ", "unexpected");
            return err;
        }
    }

    Shell(Path folder) {
        this.folder = folder;
    }

    Shell input(byte[] bytes) {
        input = bytes;
        return this;
    }

    Shell input(String text) {
        return input(text.getBytes(UTF_8));
    }

    Shell variable(String name, String value) {
        environment.put(name, value);
        return this;
    }

    Shell terminals(String terminals) {
        this.terminals = terminals;
        return this;
    }

    void write(String name, String text) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String read(String name) {
        try {
            return Files.readString(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the words of a line and then further arguments; {@code ~} stands for the folder. */
    Result run(String line, String... more) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(
                        Arrays.stream(line.split(" ", -1)).filter(word -> !word.isEmpty()), Arrays.stream(more))
                .map(word -> word.replace("~", folder.toString()))
                .toArray(String[]::new);
        Console console = new Console(
                new ByteArrayInputStream(input), new StandardOutput(out, () -> false), err, terminals, environment);
        int status = Main.run(console, arguments);
        return new Result(status, out.toByteArray(), err.toString(UTF_8).replace(folder + "/", ""));
    }

    /** Returns the rows of a query as text, read without this library. */
    List<String> query(String url, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url.replace("~", folder.toString()));
                Statement statement = connection.createStatement()) {
            List<String> rows = new ArrayList<>();
            if (statement.execute(sql.replace("~", folder.toString()))) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    StringJoiner row = new StringJoiner("|");
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        row.add(result.getString(i));
                    }
                    rows.add(row.toString());
                }
            }
            return rows;
        }
    }
}
