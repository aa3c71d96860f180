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
 */
record Peer(String name, List<String> command) {
    private static final String LOAD = "import json, sys; json.load(open(sys.argv[1], encoding='utf-8-sig'))";

    /** Empty if the format has no such tool, or if it is not installed. */
    static Optional<Peer> of(String format) {
        return switch (format) {
            case "native", "llvm-cov" -> onPath("json.load", "python3", "-c", LOAD);
            case "pprof" -> onPath("go tool pprof -top", "go", "tool", "pprof", "-top", "-symbolize=none");
            case "callgrind" -> onPath("callgrind_annotate", "callgrind_annotate", "--auto=no");
            case "llvm-text" -> onPath("llvm-profdata show", "llvm-profdata", "show", "--topn=50");
            case "jfr" ->
                Optional.ofNullable(System.getenv("JDK25_HOME"))
                        .map(home ->
                                new Peer("jfr view hot-methods", List.of(home + "/bin/jfr", "view", "hot-methods")));
            default -> Optional.empty();
        };
    }

    private static Optional<Peer> onPath(String name, String... command) {
        return Programs.find(command[0]).map(found -> new Peer(name, List.of(command)));
    }

    double millis(Path file) {
        ProcessBuilder tool = new ProcessBuilder(new ArrayList<>(command));
        tool.command().add(file.toString());
        return Timing.millis(() -> Programs.run(tool).succeeded());
    }
}
