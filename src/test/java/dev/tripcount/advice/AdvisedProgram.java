package dev.tripcount.advice;

import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Jvm;
import dev.tripcount.support.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/**
 * A program in src/test/advice, with the way to build, time and profile it. Beside its source is a patch for each item of
 * advice that it gets, named by the item's kind and function.
 *
 * @param profiled its argument under the profiler
 * @param timed its argument for a run of about a second
 */
public record AdvisedProgram(String name, Tool tool, int profiled, int timed) {
    public enum Tool {
        CALLGRIND(
                "gcc -O2 -g *.c -o app",
                "./app $N",
                "valgrind -q --tool=callgrind --collect-jumps=yes --dump-instr=yes --branch-sim=yes --callgrind-out-file=profile ./app $N"),
        LLVM(
                "$CLANG -O2 *.c -o app",
                "./app $N",
                "$CLANG -O2 -fprofile-generate *.c -o counted && ./counted $N && mv *.profraw profile"),
        AGENT(
                "$JDK/javac Main.java",
                "$JDK/java -cp . Main $N",
                "$JDK/java \"-javaagent:$AGENT=out=profile\" -cp . Main $N"),
        COLLECTOR(
                "$JDK/javac -cp \"$AGENT\" -d . \"$PROGRAMS/Lisp.java\"",
                "$JDK/java -cp \".:$AGENT\" Lisp main.lisp $N",
                "$JDK/java -cp \".:$AGENT\" Lisp main.lisp $N profile");

        private final String build;
        private final String run;
        private final String profile;

        Tool(String build, String run, String profile) {
            this.build = build;
            this.run = run;
            this.profile = profile;
        }
    }

    public static final List<AdvisedProgram> ALL = List.of(
            new AdvisedProgram("words", Tool.CALLGRIND, 30, 5_000),
            new AdvisedProgram("kmeans", Tool.CALLGRIND, 10, 8_000),
            new AdvisedProgram("mergesort", Tool.CALLGRIND, 3, 600),
            new AdvisedProgram("blend", Tool.CALLGRIND, 50, 20_000),
            new AdvisedProgram("blend", Tool.LLVM, 50, 20_000),
            new AdvisedProgram("escape", Tool.AGENT, 200, 20_000),
            new AdvisedProgram("invoices", Tool.AGENT, 200, 60_000),
            new AdvisedProgram("gravity", Tool.AGENT, 50, 10_000),
            new AdvisedProgram("blur", Tool.COLLECTOR, 20, 2_500));

    private static final Path PROGRAMS = Path.of("src/test/advice").toAbsolutePath();

    public Path build() {
        Path folder = copy();
        shell(folder, tool.build, 0);
        return folder;
    }

    /** With one item of its advice followed. */
    public Path build(JsonNode item) {
        String function =
                item.get("function").asString().replaceFirst("\\(.*", "").replaceFirst(".*\\.", "");
        Path folder = copy();
        shell(
                folder,
                "patch --quiet -p1 <" + item.get("kind").asString() + "-" + function + ".patch && " + tool.build,
                0);
        return folder;
    }

    private Path copy() {
        Path folder = Fixtures.folder();
        Uncheck.run(() -> FileSystemUtils.copyRecursively(PROGRAMS.resolve(name), folder));
        return folder;
    }

    public byte[] profile(Path folder) {
        if (tool == Tool.CALLGRIND) {
            Programs.need("valgrind");
        }
        shell(folder, tool.profile, profiled);
        return Uncheck.get(() -> Files.readAllBytes(folder.resolve("profile")));
    }

    /** @return what it printed */
    public String run(Path folder, int argument) {
        return shell(folder, tool.run, argument);
    }

    private String shell(Path folder, String command, int argument) {
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", command).directory(folder.toFile());
        shell.environment()
                .putAll(Map.of(
                        "N",
                        String.valueOf(argument),
                        "JDK",
                        Path.of(Programs.java()).getParent().toString(),
                        "AGENT",
                        Jvm.AGENT.toString(),
                        "PROGRAMS",
                        PROGRAMS.toString()));
        if (tool == Tool.LLVM) {
            shell.environment().put("CLANG", Programs.need("clang-19", "clang"));
        }
        return Programs.run(shell).succeeded();
    }
}
