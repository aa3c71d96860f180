package dev.tripcount.benchmark;

import dev.tripcount.support.Programs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A format's own tool, printing its top list.
 *
 * @param command to which the file is added
 * @param target the most that our time may be, as a multiple of the tool's
 */
record Peer(String name, List<String> command, double target) {
    private static final String LOAD = "import json, sys; json.load(open(sys.argv[1], encoding='utf-8-sig'))";

    /** Empty if the format has no such tool, or if it is not installed. */
    static Optional<Peer> of(String format) {
        return switch (format) {
            case "native" -> onPath("json.load", 0.7, "python3", "-c", LOAD);
            case "llvm-cov" -> onPath("json.load", 0.35, "python3", "-c", LOAD);
            case "pprof" -> onPath("go tool pprof -top", 0.07, "go", "tool", "pprof", "-top", "-symbolize=none");
            case "callgrind" -> onPath("callgrind_annotate", 0.1, "callgrind_annotate", "--auto=no");
            case "llvm-text" -> onPath("llvm-profdata show", 1, "llvm-profdata", "show", "--topn=50");
            case "jfr" ->
                Optional.ofNullable(System.getenv("JDK25_HOME"))
                        .map(home -> new Peer(
                                "jfr view hot-methods", List.of(home + "/bin/jfr", "view", "hot-methods"), 0.3));
            default -> Optional.empty();
        };
    }

    private static Optional<Peer> onPath(String name, double target, String... command) {
        return Programs.find(command[0]).map(found -> new Peer(name, List.of(command), target));
    }

    double millis(Path file) {
        ProcessBuilder tool = new ProcessBuilder(new ArrayList<>(command));
        tool.command().add(file.toString());
        return Timing.millis(() -> Programs.run(tool).succeeded());
    }
}
