package dev.tripcount.benchmark;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Records a large file with each producer, and imports it beside that producer's own report. */
final class DirectBenchmark {
    /** Imports and parses the standard library, which calls many different functions. */
    private static final String PYTHON = """
        import ast, importlib, sys, warnings
        warnings.simplefilter("ignore")
        for name in sorted(sys.stdlib_module_names - {"antigravity", "this", "idlelib"}):
            try:
                ast.unparse(ast.parse(open(importlib.import_module(name).__file__).read()))
            except Exception:
                pass
        """;

    private DirectBenchmark() {}

    static void run() throws Exception {
        Path folder = Fixtures.folder();
        Files.writeString(folder.resolve("work.py"), PYTHON);
        Files.writeString(
                folder.resolve("many.c"),
                IntStream.range(0, 20_000)
                        .mapToObj(i -> "int fn_" + i
                                + "(int n) { int s = 0; while (n-- > 0) if (n % 3) s++; else if (n & 4) s--; return s"
                                + (i == 0 ? "" : " + fn_" + (i - 1) + "(9)") + "; }\n")
                        .collect(Collectors.joining("", "", "int main(void) { fn_19999(5); }\n")));
        Programs.run(folder, "sh", "-ec", """
        python3 -m cProfile -o python.prof work.py
        perf record -q -g -e cpu-clock -F 10000 -o perf.data clang-19 -fprofile-instr-generate many.c
        perf script -i perf.data >perf.txt
        LLVM_PROFILE_FILE=many.profraw ./a.out
        llvm-profdata-19 merge many.profraw -o many.profdata""").succeeded();
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Timing.heading("file", "MB", "ours, ms", "peer", "peer, ms", "÷ peer");
            Map.of(
                            "python.prof",
                            "python3 -c \"import pstats; pstats.Stats('python.prof').sort_stats('tottime').print_stats(50)\"",
                            "perf.txt",
                            "perf report --stdio -i perf.data",
                            "many.profraw",
                            "llvm-profdata-19 show --topn=50 many.profraw",
                            "many.profdata",
                            "llvm-profdata-19 show --topn=50 many.profdata")
                    .forEach((name, peer) -> measure(server.api(), folder.resolve(name), peer));
        }
    }

    private static void measure(Api api, Path file, String peer) {
        for (double spent = 0; spent < 15_000; ) {
            spent += FormatsBenchmark.importMillis(api, file);
        }
        double[] millis = Timing.inTurns(
                5,
                List.of(
                        () -> FormatsBenchmark.importMillis(api, file),
                        () -> Timing.millis(() -> Programs.run(file.getParent(), "sh", "-c", peer + " >/dev/null")
                                .succeeded())));
        Timing.row(
                file.getFileName(),
                (double) file.toFile().length() / 1e6,
                millis[0],
                peer.replaceFirst(" -.*", ""),
                millis[1],
                millis[0] / millis[1]);
    }
}
