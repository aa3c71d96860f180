package dev.tripcount.benchmark;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** Measures a server over HTTP, and prints Markdown tables. docs/reference/performance.md has the method. */
public final class Benchmark {
    interface Suite {
        void run(Path profiles) throws Exception;
    }

    private Benchmark() {}

    /** The arguments are the suites, comma-separated or "all", and a folder of profiles for those that need one. */
    public static void main(String[] args) throws Exception {
        Map<String, Suite> suites = new LinkedHashMap<>();
        suites.put("large-run", profiles -> LargeRunBenchmark.run());
        suites.put("test-suite", TestSuiteBenchmark::run);
        suites.put("compaction", profiles -> CompactionBenchmark.run());
        suites.put("first-uploads", FirstUploadsBenchmark::run);
        suites.put("launch", profiles -> LaunchBenchmark.run());
        suites.put("formats", FormatsBenchmark::run);
        suites.put("sizes", profiles -> GrowthBenchmark.withSize());
        suites.put("many-runs", profiles -> GrowthBenchmark.withRuns());
        suites.put("agent", profiles -> AgentBenchmark.run());
        suites.put("languages", LanguagesBenchmark::run);
        suites.put("advice", profiles -> AdviceBenchmark.run());
        suites.put("direct", profiles -> DirectBenchmark.run());
        suites.put("explorer", profiles -> ExplorerBenchmark.run());
        suites.put("load", LoadBenchmark::load);
        suites.put("soak", profiles -> LoadBenchmark.soak());
        suites.put("history", HistoryBenchmark::run);
        suites.put("commit", profiles -> CommitBenchmark.run());
        suites.put("sources", profiles -> SourcesBenchmark.run());
        suites.put("against", AgainstBenchmark::run);
        suites.put("writers", profiles -> WritersBenchmark.run());
        suites.put("scale", profiles -> ScaleBenchmark.run());
        suites.put("noise", NoiseBenchmark::run);
        for (String name : args[0].equals("all") ? suites.keySet() : List.of(args[0].split(","))) {
            System.out.println("\n## " + name + "\n");
            requireNonNull(suites.get(name), "The suites are " + suites.keySet())
                    .run(Path.of(args[1]));
        }
        FileSystemUtils.deleteRecursively(Path.of("target", "scratch"));
        // The browser's threads would keep the JVM running.
        System.exit(0);
    }
}
