package dev.tripcount.benchmark;

import dev.tripcount.advice.AdvisedProgram;
import dev.tripcount.profile.text.Words;
import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Follows each of a program's top three items by itself, and times the program with and without it. */
final class AdviceBenchmark {
    private static final int ROUNDS = 15;

    private AdviceBenchmark() {}

    static void run() throws Exception {
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Timing.heading("program", "profiled with", "advice", "predicted saving", "measured saving");
            AdvisedProgram.ALL.forEach(program -> follow(server.api(), program));
        }
    }

    private static void follow(Api api, AdvisedProgram program) {
        Path plain = program.build();
        JsonNode items = api.get("/runs/" + api.upload(Api.fresh(), program.profile(plain)) + "/advice", "size", 3)
                .get("items");
        List<Path> builds = Stream.concat(Stream.of(plain), items.valueStream().map(program::build))
                .toList();
        // Other work on the machine only ever adds time, so each build's fastest run is the truest.
        double[] millis = new double[builds.size()];
        Arrays.fill(millis, Double.MAX_VALUE);
        for (int turn = 0; turn < ROUNDS * builds.size(); turn++) {
            int i = turn % builds.size();
            millis[i] = Math.min(millis[i], Timing.millis(() -> program.run(builds.get(i), program.timed())));
        }
        for (int i = 0; i < items.size(); i++) {
            JsonNode item = items.get(i);
            double saved = 1 - millis[i + 1] / millis[0];
            Timing.row(
                    program.name(),
                    Words.id(program.tool()),
                    item.get("kind").asString() + " in `" + item.get("function").asString() + "`",
                    Words.percent(item.get("saving").asDouble()),
                    Words.percent(saved) + (saved < 0 ? ", **slower**" : ""));
        }
    }
}
