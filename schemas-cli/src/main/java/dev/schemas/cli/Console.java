package dev.schemas.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.StorageException;
import dev.schemas.file.Locations;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a command sees of its process. All text goes out as UTF-8. */
final class Console {
    private final InputStream in;
    private final StandardOutput out;
    private final PrintStream err;
    private final String terminals;
    private final Map<String, String> environment;
    private final Map<String, String> streamNames = new HashMap<>();
    private int statusWidth;

    /** Takes in {@code terminals} those of the words {@code out} and {@code err} whose streams a person watches. */
    Console(InputStream in, StandardOutput out, OutputStream err, String terminals, Map<String, String> environment) {
        this.in = in;
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.terminals = terminals;
        this.environment = environment;
    }

    /** Java cannot tell whether one stream is a terminal, so {@code bin/schemas} says it in a property. */
    static Console ofProcess(InputStream in) {
        return new Console(
                in,
                StandardOutput.ofProcess(),
                new FileOutputStream(FileDescriptor.err),
                System.getProperty("schemas.terminals", ""),
                System.getenv());
    }

    boolean outIsTerminal() {
        return terminals.contains("out");
    }

    boolean errIsTerminal() {
        return terminals.contains("err");
    }

    boolean readerHasLeft() {
        return out.readerHasLeft();
    }

    @Nullable
    String variable(String name) {
        return environment.get(name);
    }

    /** Returns a location for standard input. */
    String input(String format) {
        if (streamNames.containsValue("standard input")) {
            throw new UsageException("only one argument may be -, since there is one standard input");
        }
        return named(Locations.of(in, format), "standard input");
    }

    /** Returns a location for standard output. */
    String output(String format) {
        return named(Locations.of(out, format), "standard output");
    }

    private String named(String location, String name) {
        streamNames.put(location, name);
        return location;
    }

    /** Calls the standard streams in a message by their names. */
    String readable(String message) {
        String text = message;
        for (Map.Entry<String, String> stream : streamNames.entrySet()) {
            text = text.replace(stream.getKey(), stream.getValue());
        }
        return text;
    }

    /** Writes to standard output. */
    void print(String text) {
        clearStatus();
        try {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw StorageException.at("standard output", e);
        }
    }

    /** Writes a line to standard error. */
    synchronized void tell(String message) {
        clearStatus();
        err.print(readable(message) + "\n");
    }

    /** On a terminal, shows a line until the next one, or any other text, replaces it. */
    synchronized void status(String line) {
        if (errIsTerminal()) {
            err.print("\r" + line + " ".repeat(Math.max(0, statusWidth - line.length())));
            statusWidth = Math.max(statusWidth, line.length());
        }
    }

    synchronized void clearStatus() {
        if (statusWidth > 0) {
            err.print("\r" + " ".repeat(statusWidth) + "\r");
            statusWidth = 0;
        }
    }
}
