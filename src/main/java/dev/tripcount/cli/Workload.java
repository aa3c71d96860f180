package dev.tripcount.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how a command is profiled. */
final class Workload {

    static final String COMMANDS =
            "COMMAND is mvn, gradle, java, pytest, python, go test, or node or one of its package managers, or any other with --file.";

    @Option(names = "--file", paramLabel = "PATH", description = "The profile that COMMAND writes by itself.")
    @Nullable
    Path file;

    @Option(
            names = "--copy",
            paramLabel = "PATH",
            description = "A file or folder that git ignores, and COMMAND needs. node_modules is always copied.")
    List<Path> copied = new ArrayList<>();

    @Option(names = "--agent", paramLabel = "OPTIONS", description = "More options for the JVM agent.")
    String agent = "";

    @Option(names = "--metric", paramLabel = "NAME", description = "The metric to judge, or all.")
    @Nullable
    String metric;

    @Option(names = "--fresh", description = "Use no profile that was kept from an earlier time.")
    boolean fresh;
}
