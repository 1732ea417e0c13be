package dev.schemas.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        description = "Print a script that completes commands and options in bash and zsh.",
        footer = "  source <(schemas completion)")
final class Completion extends Subcommand {
    @Override
    int run(Console console) {
        console.print(AutoComplete.bash("schemas", Main.commandLine()));
        return Main.DONE;
    }
}
