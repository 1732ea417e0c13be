package dev.schemas.cli;

import static java.util.Objects.requireNonNull;

import dev.schemas.type.Names;
import java.util.Comparator;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Respells the remedies in the library's messages, which name Java methods, as the options of one command. */
final class Remedies {
    /** A test fails if no message of the library has one of these any longer. */
    static final Map<String, String> PHRASES = Map.ofEntries(
            Map.entry("the charset option, as in ", ""),
            Map.entry("the charset option", "--charset"),
            Map.entry(
                    "add the dependencies org.apache.hadoop:hadoop-client-api and hadoop-client-runtime",
                    "set SCHEMAS_CLASSPATH=$(hadoop classpath)"),
            Map.entry("Job.memory(bytes) and -Xmx", "--memory and JAVA_OPTS=-Xmx"),
            Map.entry("Job.rejectBudget", "--reject-budget"),
            Map.entry("or give a schema", "or give --schema"),
            Map.entry("collect() the rows first", "convert the rows to a file first"),
            Map.entry(
                    "truncatedTo(MILLIS) or @Precision(value = 3, truncate = true)",
                    "--schema, in which the field has 3 digits and \"truncate\""),
            Map.entry("give the one that rejected them", "give with --schema the one that rejected them"),
            Map.entry("use a schema document instead", "--json prints a schema document instead"),
            Map.entry("add the driver, or", "name the driver's jar in SCHEMAS_CLASSPATH, or"),
            Map.entry(
                    "with migrate(schema), or remove the field from the flow",
                    "to the table, or leave it out of --schema"),
            Map.entry("use its members as fields of their own", "use --flatten"),
            Map.entry(", or pass Locations.of(stream, format)", ""),
            Map.entry("Open the stream yourself and pass Locations.of(stream, format)", "Pipe the file to - instead"),
            Map.entry("a dataset as in Parquet.dataset(location)", "a folder ending in /"),
            Map.entry("Parquet.file(location).compression(codec)", "--compression"),
            Map.entry("with @Format", "with \"format\" in the schema document"),
            Map.entry("with @Column", "with \"column\" in the schema document"),
            Map.entry(
                    "a @Default or make it Optional", "a \"default\" or make it \"nullable\" in the schema document"));

    /** The methods whose option is not simply their name with hyphens. */
    private static final Map<String, String> RENAMED = Map.of(
            "nullValues", "--null",
            "inferFromAllRows", "--all-rows",
            "append", "--mode append",
            "replace", "--mode replace",
            "replacePartitions", "--mode replace-partitions",
            "upsert", "--mode upsert");

    private static final Pattern PLACEHOLDER = Pattern.compile("[a-z]+|\\.\\.\\.");
    private static final Pattern SHELL_WORD = Pattern.compile("[\\w.,:/+-]+");

    /** A user's text in quotes, which stays as it is; or a phrase; or a call; or the bare name of a method. */
    private static final Pattern PIECE = Pattern.compile("(?<=^|\\s)\".*?\"(?=$|[\\s;:,.)?])"
            + PHRASES.keySet().stream()
                    .sorted(Comparator.comparing(String::length).reversed())
                    .map(Pattern::quote)
                    .collect(Collectors.joining("|", "|(?<phrase>", ")"))
            + "|(?<= )(?:[A-Z]\\w+\\.file\\(location\\)\\.)?(?<method>[a-z]+(?:[A-Z][a-z]+)*)"
            + "(?:\\((?<argument>\"[^\"]*\"|'.{1,2}'|[\\w.]*)\\)|(?<![ .][a-z]{1,40})(?=$|[\\s;,]|\\.(?:\\s|$)))");

    private final CommandSpec command;

    Remedies(CommandSpec command) {
        this.command = command;
    }

    String translate(String message) {
        StringBuilder out = new StringBuilder();
        Matcher piece = PIECE.matcher(message);
        while (piece.find()) {
            String phrase = piece.group("phrase");
            String text = phrase != null
                    ? requireNonNull(PHRASES.get(phrase))
                    : piece.group("method") != null ? option(piece) : piece.group();
            piece.appendReplacement(out, Matcher.quoteReplacement(text));
        }
        return piece.appendTail(out).toString();
    }

    private String option(Matcher call) {
        String method = call.group("method");
        String spelling =
                RENAMED.getOrDefault(method, "--" + Names.snakeCase(method).replace('_', '-'));
        OptionSpec option = command.findOption(spelling.split(" ", 2)[0]);
        String argument = call.group("argument");
        if (option == null) {
            return call.group();
        }
        if (argument == null || argument.isEmpty()) {
            return spelling;
        }
        if (method.equals("upsert")) {
            return "--key";
        }
        return spelling + " " + (PLACEHOLDER.matcher(argument).matches() ? option.paramLabel() : shellWord(argument));
    }

    private static String shellWord(String literal) {
        boolean quoted = literal.startsWith("\"") || literal.startsWith("'");
        String value = quoted ? literal.substring(1, literal.length() - 1).replace("\\\\", "\\") : literal;
        return SHELL_WORD.matcher(value).matches() ? value : "'" + value.replace("'", "'\\''") + "'";
    }
}
