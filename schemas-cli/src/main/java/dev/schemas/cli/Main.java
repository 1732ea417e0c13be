package dev.schemas.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Starts the {@code schemas} command. */
public final class Main {
    static final int DONE = 0;
    static final int FAILED = 1;
    static final int BAD_USAGE = 2;

    private static final int SECONDS_TO_CLEAN_UP = 3;

    private Main() {}

    /** Runs one command, and ends the process with its exit status. */
    public static void main(String[] arguments) {
        Thread main = Thread.currentThread();
        InputStream in = new StandardInput();
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(main, in, ended)));
        int status = run(Console.ofProcess(in), arguments);
        ended.countDown();
        System.exit(status);
    }

    /** On Ctrl-C, lets a job remove what it has staged. */
    private static void stop(Thread main, InputStream in, CountDownLatch ended) {
        if (ended.getCount() > 0) {
            main.interrupt();
            try {
                in.close();
                ended.await(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static int run(Console console, String... arguments) {
        CommandLine line = commandLine(arguments);
        Errors errors = new Errors(console, List.of(arguments));
        CommandLine chosen = line;
        try {
            ParseResult parsed = line.parseArgs(arguments);
            chosen = parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : line;
            if (line.isVersionHelpRequested()) {
                console.print("schemas "
                        + Objects.requireNonNullElse(
                                Main.class.getPackage().getImplementationVersion(), "(not packaged)")
                        + "\n");
            } else if (line.isUsageHelpRequested() || chosen.isUsageHelpRequested()) {
                console.print(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF));
            } else if (chosen.getCommandSpec().userObject() instanceof Subcommand command) {
                return command.run(console);
            } else {
                console.tell(line.getUsageMessage(CommandLine.Help.Ansi.OFF).stripTrailing());
                return BAD_USAGE;
            }
            return DONE;
        } catch (ParameterException e) {
            return errors.badUsage(e);
        } catch (RuntimeException | Error e) {
            return errors.failure(e, chosen.getCommandSpec());
        }
    }

    static CommandLine commandLine(String... arguments) {
        CommandSpec top = CommandSpec.create().name("schemas");
        top.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help; after a command, its options.")
                .build());
        top.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        top.usageMessage()
                .customSynopsis("schemas COMMAND [ARGUMENTS]")
                .description("Look at, check and convert CSV, JSON, Parquet, Avro, Excel, XML and database tables.", "")
                .commandListHeading("%nCommands:%n")
                .footer(
                        "",
                        "A location is a file, a folder, a quoted glob, a database's URL, or - for standard input or output.",
                        "Exit status: 0 done, 1 bad data or a failed job, 2 bad usage.");
        CommandLine line = new CommandLine(top);
        Map<String, Supplier<Subcommand>> commands = commands();
        // Describing a command to picocli is a large part of starting up, so only the one that is asked for is built.
        boolean named = arguments.length > 0 && commands.containsKey(arguments[0]);
        commands.forEach((name, command) -> {
            if (!named || name.equals(arguments[0])) {
                line.addSubcommand(name, command.get().commandLine());
            }
        });
        return line.setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(26)
                .setSeparator("=");
    }

    private static Map<String, Supplier<Subcommand>> commands() {
        Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
        commands.put("head", Head::new);
        commands.put("describe", Describe::new);
        commands.put("infer", Infer::new);
        commands.put("validate", Validate::new);
        commands.put("convert", Convert::new);
        commands.put("sort", Sort::new);
        commands.put("partition", Partition::new);
        commands.put("join", Join::new);
        commands.put("ddl", Ddl::new);
        commands.put("diff", Diff::new);
        commands.put("completion", Completion::new);
        return commands;
    }
}
