package dev.tripcount.benchmark;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Sources;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * Each project in a folder, by its language. Python: its tests with the collector, beside coverage.py. Go, with a
 * profile.cover, and JavaScript, with a .nyc_output: the upload of that file, beside the format's own tool.
 */
final class LanguagesBenchmark {

    private static final Path COLLECTORS = Path.of("src/main/resources/static").toAbsolutePath();

    private LanguagesBenchmark() {}

    static void run(Path folder) throws Exception {
        List<Path> projects;
        try (Stream<Path> all = Files.list(folder)) {
            projects = all.sorted().toList();
        }
        Timing.heading("tests of", "plain, ms", "coverage.py with branches ÷ that", "collector ÷ that");
        projects.stream()
                .filter(project -> Files.exists(project.resolve("pyproject.toml")))
                .forEach(LanguagesBenchmark::python);
        Timing.heading("counts of", "MB", "ours, ms", "peer", "peer, ms", "÷ peer");
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            for (Path project : projects) {
                if (Files.exists(project.resolve("profile.cover"))) {
                    read(
                            server.api(),
                            project,
                            project.resolve("profile.cover"),
                            "go",
                            "tool",
                            "cover",
                            "-func=profile.cover");
                } else if (Files.exists(project.resolve(".nyc_output/out.json"))) {
                    read(
                            server.api(),
                            project,
                            project.resolve(".nyc_output/out.json"),
                            "node_modules/.bin/nyc",
                            "report");
                }
            }
        }
    }

    private static void python(Path project) {
        Path scratch = Fixtures.folder();
        double[] millis = Timing.inTurns(
                3,
                Stream.of(
                                "pytest",
                                "coverage run --branch --data-file=" + scratch.resolve("coverage") + " -m pytest",
                                "pytest -p tripcount --tripcount=" + scratch.resolve("profile.json.gz"))
                        .<DoubleSupplier>map(command -> {
                            ProcessBuilder tests = new ProcessBuilder(("python3 -B -m " + command).split(" ", -1))
                                    .directory(project.toFile());
                            tests.environment().put("PYTHONPATH", COLLECTORS + File.pathSeparator + "src");
                            return () -> Timing.millis(() -> Programs.run(tests).succeeded());
                        })
                        .toList());
        Timing.row(project.getFileName(), millis[0], millis[1] / millis[0], millis[2] / millis[0]);
    }

    /** Both read the project's sources. Ours are sent before the clock starts. */
    private static void read(Api api, Path project, Path file, String... peer) throws IOException {
        Path sources = Fixtures.folder().resolve("sources.tar.gz");
        Programs.run(project, "git", "archive", "--output=" + sources, "HEAD").succeeded();
        DoubleSupplier ours = () -> {
            String name = Api.fresh();
            Sources.send(api, name, "c1", Uncheck.get(() -> Files.readAllBytes(sources)))
                    .expect(201);
            double millis = Timing.millis(() ->
                    api.get("/runs/" + Timing.upload(api, name, file, "commit", "c1") + "/functions", "size", 50));
            api.delete("/projects/" + name).expect(204);
            return millis;
        };
        double unused = Timing.median(10, 1, ours);
        double[] millis = Timing.inTurns(
                5,
                List.of(
                        ours,
                        () -> Timing.millis(() -> Programs.run(project, peer).succeeded())));
        Timing.row(
                project.getFileName(),
                (double) Files.size(file) / 1e6,
                millis[0],
                String.join(" ", peer),
                millis[1],
                millis[0] / millis[1]);
    }
}
