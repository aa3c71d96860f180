package dev.tripcount.cli;

import dev.tripcount.profile.ProfileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

@Command(
        name = "tripcount",
        customSynopsis = "java -jar tripcount.jar [COMMAND]",
        description = "Without a command, it starts the server. Each command has its own --help.")
public final class Commands {

    static final int REGRESSED = 1;
    static final int FAILED = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Commands() {}

    /** @return the exit status */
    public static int run(Class<?> server, String... arguments) {
        Runtime.getRuntime().addShutdownHook(new Thread(Programs::stopAll));
        try {
            return new CommandLine(new Commands())
                    .addSubcommand(new CompareCommand())
                    .addSubcommand(new OpenCommand(server))
                    .addSubcommand(new ReplayCommand())
                    .setExpandAtFiles(false)
                    .setUsageHelpWidth(110)
                    .setParameterExceptionHandler((wrong, given) -> fail(wrong.getMessage() + ". See --help."))
                    .setExecutionExceptionHandler((failure, command, parsed) -> fail(failure))
                    .execute(arguments);
        } catch (OutOfMemoryError tooLarge) {
            return fail("The profiles do not fit in memory, so give java more with -Xmx.");
        }
    }

    private static int fail(Exception failure) {
        if (failure instanceof Refusal || failure instanceof ProfileException) {
            return fail(String.valueOf(failure.getMessage()));
        }
        if (!(failure instanceof IOException || failure instanceof UncheckedIOException)) {
            failure.printStackTrace(System.err);
        }
        return fail(failure.toString());
    }

    private static int fail(String sentence) {
        Terminal.say("tripcount: " + sentence);
        return FAILED;
    }
}
