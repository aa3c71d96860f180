package dev.tripcount.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.ForkedServer;
import dev.tripcount.support.Team;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The verdict of a pull request with many workloads, each of which has a history. */
final class CommitBenchmark {
    private static final int WORKLOADS = 50;
    private static final int COMMITS = 20;
    private static final int FUNCTIONS = 1_000;

    private CommitBenchmark() {}

    static void run() throws Exception {
        try (ForkedServer server = new ForkedServer(Fixtures.folder(), List.of("-Xmx512m"))) {
            Api api = server.api();
            Team team = new Team(api);
            String project = "/projects/" + team.project;
            IntStream.range(0, COMMITS).forEach(i -> send(team, "main", team.land(), 0, null));
            String run = send(team, "topic", "clean", 0, 1);
            send(team, "topic", "slowed", 5, 2);
            send(team, "topic", "accepted", 5, 3);
            api.json("POST", project + "/commits/accepted/acceptances", Map.of("reason", "intended"))
                    .expect(201);
            assertThat(api.get(project + "/commits/slowed").at("/findings/0/runs"))
                    .hasSize(WORKLOADS);

            double check = Timing.median(51, () -> api.get("/runs/" + run + "/check"));
            Timing.heading("a commit with 50 workloads", "ms", "÷ one check");
            for (String commit : List.of("clean", "slowed", "accepted")) {
                double ms = Timing.median(51, () -> api.get(project + "/commits/" + commit));
                Timing.row("its verdict, " + commit, ms, ms / check);
            }
            for (String page : List.of(project + "/commits/slowed", project)) {
                double ms = Timing.median(21, () -> api.page(page).expect(200));
                Timing.row(page.equals(project) ? "the project's page" : "its page, slowed", ms, ms / check, "");
            }
        }
    }

    /** Gives the last run. */
    private static String send(Team team, String branch, String commit, int slowed, Integer pullRequest) {
        String profile = IntStream.range(0, FUNCTIONS)
                .mapToObj(i ->
                        "\"app.fn_" + i + "\":{\"call_count\":" + (i < slowed ? 2 : 1) * 100_000_000 / (i + 1) + "}")
                .collect(Collectors.joining(",", "{\"functions\":{", "}}"));
        return IntStream.range(0, WORKLOADS)
                .mapToObj(i -> team.send(branch, commit, profile, "workload", "w" + i, "pull_request", pullRequest))
                .toList()
                .get(WORKLOADS - 1);
    }
}
