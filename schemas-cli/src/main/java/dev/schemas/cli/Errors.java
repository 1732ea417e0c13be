package dev.schemas.cli;

import dev.schemas.error.Messages;
import dev.schemas.error.SchemasException;
import dev.schemas.file.Locations;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Tells the user what went wrong, and chooses the exit status. */
final class Errors {
    private static final Pattern MAY_HOLD_PASSWORD = Pattern.compile("(?is)jdbc:.*[=@].*|://[^/]*@.*");

    private static final Pattern SIGNED_URL = Pattern.compile("(?is)https?://.*\\?.*");

    private final Console console;
    private final List<String> arguments;

    Errors(Console console, List<String> arguments) {
        this.console = console;
        this.arguments = arguments;
    }

    int badUsage(ParameterException failure) {
        CommandSpec command = failure.getCommandLine().getCommandSpec();
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof UnmatchedArgumentException unmatched) {
            // What follows the first stray argument may be its value, such as a password.
            String stray = unmatched.getUnmatched().get(0);
            boolean option = stray.startsWith("-") && stray.length() > 1;
            String shown = option ? stray.split("=", 2)[0] : hidden(stray);
            Set<String> known = option
                    ? command.optionsMap().keySet()
                    : command.subcommands().keySet();
            message = known.isEmpty()
                    ? "one argument too many: " + Messages.quote(shown)
                            + "; if the shell expanded a glob, put it in quotes"
                    : "no " + (option ? "option " : "command ") + Messages.quote(shown)
                            + Messages.suggestion(shown, known);
        }
        return badUsage(message, command);
    }

    private int badUsage(String message, CommandSpec command) {
        tell(message + "\nSee " + command.qualifiedName() + " --help");
        return Main.BAD_USAGE;
    }

    int failure(Throwable failure, CommandSpec command) {
        if (console.readerHasLeft()) {
            return Main.DONE;
        }
        String message = new Remedies(command).translate(String.valueOf(failure.getMessage()));
        if (failure instanceof UsageException) {
            return badUsage(message, command);
        }
        if (failure instanceof SchemasException) {
            tell(message);
        } else if (failure instanceof OutOfMemoryError) {
            tell(
                    "the " + (Runtime.getRuntime().maxMemory() >> 20)
                            + " MiB of the Java heap are used up; give it more, as in JAVA_OPTS=-Xmx8g, or use fewer --threads");
        } else {
            tell("unexpected " + failure + "; --verbose shows where");
        }
        if (command.userObject() instanceof Subcommand subcommand && subcommand.verbose) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            console.tell(hidden(trace.toString().stripTrailing()));
        }
        return Main.FAILED;
    }

    private void tell(String message) {
        console.tell("schemas: " + hidden(message));
    }

    /** A URL in the wrong place is taken for a file or an option's value, and would be repeated with its password. */
    private String hidden(String message) {
        String text = message;
        for (String argument : arguments) {
            String url = argument.replaceFirst("^--?[\\w-]+=", "");
            if (!Databases.isUrl(url)) {
                String shown = Locations.withoutSecrets(url);
                text = text.replace(Messages.quote(url), Messages.quote(shown)).replace(url, shown);
            }
            if (SIGNED_URL.matcher(argument).matches()) {
                text = text.replace(argument, Locations.withoutSecrets(argument));
            }
            Matcher secret = MAY_HOLD_PASSWORD.matcher(argument);
            if (secret.find()) {
                String start = secret.group().substring(0, secret.group().indexOf(':') + 1);
                // As a path it loses one of two slashes, and as a quoted value its end.
                String quoted = Messages.quote(argument);
                for (String spelling : List.of(secret.group(), secret.group().replace("//", "/"), quoted)) {
                    text = text.replace(spelling, start + Messages.HIDDEN);
                }
            }
        }
        return text;
    }
}
