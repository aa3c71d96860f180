package dev.tripcount.review;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tripcount.support.Api;
import dev.tripcount.support.Team;
import dev.tripcount.support.TestServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One history of runs, deletions, acceptances and mutes, played in many orders. */
@Tag("storage")
class AnyOrderTest {
    /** How much each upload says of its commit's place. */
    private enum Labels {
        ANCESTORS_AND_TIME,
        ANCESTORS,
        TIME,
        PARENT_AND_TIME
    }

    /** @param after how many of main's commits come before it */
    private record Upload(String name, String branch, String commit, int after, Object... calls) {}

    private static final int HISTORY_RUNS = 6;

    private static final List<Upload> UPLOADS = List.of(
            main(0),
            main(1),
            main(2),
            new Upload("m2 again", "main", "m2", 2, "f8", 10_001),
            main(3, "f1", 15_000),
            main(4, "f1", 15_000),
            main(5, "f1", 15_000),
            main(6, "f1", 15_000, "f2", 14_000),
            main(7, "f1", 15_000, "f2", 14_000),
            main(8, "f1", 15_000, "f2", 14_000, "f3", 13_000),
            main(9, "f1", 15_000, "f2", 14_000, "f3", 13_000, "f4", 12_000),
            main(10, "f2", 14_000, "f3", 13_000, "f4", 12_000),
            main(11, "f2", 14_000, "f3", 13_000, "f4", 12_000, "f5", 19_000),
            main(12, "f2", 14_000, "f3", 13_000, "f4", 12_000, "f5", 19_000),
            new Upload("squashed", "squashed", "s", 8, "f1", 15_000, "f2", 14_000, "f3", 13_000),
            new Upload("clean", "clean", "c", 6, "f1", 15_000),
            new Upload("flaky", "clean", "c", 6, "f1", 15_000, "f6", 40_000),
            new Upload("slow", "slow", "w", 2, "f7", 20_000));

    private static final Map<String, String> OUTCOMES = new TreeMap<>(Map.ofEntries(
            Map.entry("m0", "no_baseline"),
            Map.entry("m1", "pass"),
            Map.entry("m2", "pass"),
            Map.entry("m2 again", "pass"),
            Map.entry("m4", "regressed open:f1"),
            Map.entry("m5", "pass inherited:f1"),
            Map.entry("m6", "pass accepted:f2 inherited:f1"),
            Map.entry("m7", "pass inherited:f1"),
            Map.entry("m8", "pass accepted:f3 inherited:f1"),
            Map.entry("m9", "pass inherited:f1"),
            Map.entry("m10", "pass"),
            Map.entry("m11", "regressed open:f5"),
            Map.entry("m12", "pass inherited:f5"),
            Map.entry("clean", "pass inherited:f1"),
            Map.entry("slow", "regressed open:f7")));

    private final Api api = TestServer.shared().api();
    private final Team team = new Team(api);
    private final Map<String, String> runs = new HashMap<>();
    private final Set<String> sent = new HashSet<>();

    private static Upload main(int number, Object... calls) {
        return new Upload("m" + number, "main", "m" + number, number, calls);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11})
    void everyOrderEndsWithTheSameVerdicts(int seed) {
        Labels labels = Labels.values()[seed % Labels.values().length];
        api.json("PUT", "/projects/" + team.project, Map.of("regression", Map.of("history_runs", HISTORY_RUNS)))
                .expect(201);
        Map<String, String> made = new HashMap<>();
        List<BooleanSupplier> steps = new ArrayList<>();
        UPLOADS.forEach(upload -> steps.add(() -> send(upload, labels)));
        steps.addAll(List.of(
                () -> delete("m3"),
                () -> delete("flaky"),
                () -> accept("m6", "f2", made),
                () -> accept("squashed", "f3", made),
                () -> made.containsKey("f3") && delete("squashed"),
                () -> accept("m11", "f5", made),
                () -> undo(made.get("f5")),
                () -> made.put("f4", team.mute("pattern", "f4")) == null,
                () -> made.put("f7", team.mute("pattern", "f7")) == null,
                () -> undo(made.get("f7"))));
        play(steps, new Random(seed));

        Map<String, String> verdicts = new HashMap<>();
        OUTCOMES.forEach((name, outcome) -> verdicts.put(runs.get(name), outcome.split(" ")[0]));
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(team.listedVerdicts()).isEqualTo(verdicts));
        Map<String, JsonNode> checks = new TreeMap<>();
        runs.forEach((name, run) -> checks.put(name, team.check(run)));
        assertThat(checks.keySet().stream()
                        .collect(Collectors.toMap(name -> name, name -> Team.outcome(checks.get(name)))))
                .isEqualTo(OUTCOMES);
        assertThat(Api.column(api.get("/projects/" + team.project + "/trend").get("points"), "commit"))
                .containsExactly("m0", "m1", "m2", "m4", "m5", "m6", "m7", "m8", "m9", "m10", "m11", "m12");
        assertThat(api.page("/projects/" + team.project).text())
                .contains("f5 does 90% more work")
                .doesNotContain("f1 does");
        checks.forEach((name, check) -> assertThat(check.get("baseline_runs"))
                .as("no re-check of %s was missed", name)
                .isEqualTo(api.json("POST", "/runs/" + runs.get(name) + "/check", Map.of())
                        .json()
                        .get("baseline_runs")));
    }

    /** A step that cannot be taken yet, such as deleting a run that has not come, goes back into the pile. */
    private static void play(List<BooleanSupplier> steps, Random random) {
        while (!steps.isEmpty()) {
            Collections.shuffle(steps, random);
            BooleanSupplier taken = steps.stream()
                    .filter(BooleanSupplier::getAsBoolean)
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(steps.size() + " steps can never be taken"));
            steps.remove(taken);
        }
    }

    private boolean send(Upload upload, Labels labels) {
        // An upload without a time has its own, and a squash cannot be older than the branch that it came from.
        if (labels == Labels.ANCESTORS && upload.name().equals("m8") && !sent.contains("squashed")) {
            return false;
        }
        sent.add(upload.name());
        int named = switch (labels) {
            case TIME -> 0;
            case PARENT_AND_TIME -> 1;
            default -> upload.after();
        };
        String ancestors = IntStream.iterate(upload.after() - 1, i -> i >= 0, i -> i - 1)
                .limit(named)
                .mapToObj(i -> "m" + i)
                .collect(Collectors.joining(","));
        // A branch's commit is made just before the one on main that has the same parent.
        long time = 1_000 + 100L * upload.after() - (upload.branch().equals("main") ? 0 : 50);
        Object[] query = Stream.concat(
                        Stream.of("branch", upload.branch(), "commit", upload.commit(), "ancestors", ancestors),
                        labels == Labels.ANCESTORS ? Stream.of() : Stream.of("committed_at", time))
                .toArray();
        runs.put(upload.name(), api.upload(team.project, Team.program(upload.calls()), query));
        return true;
    }

    private boolean delete(String name) {
        return runs.containsKey(name) && undo("/runs/" + runs.remove(name));
    }

    private boolean accept(String name, String function, Map<String, String> made) {
        if (!runs.containsKey(name) || !team.outcome(runs.get(name)).contains("open:" + function)) {
            return false;
        }
        JsonNode acceptance = api.json(
                        "POST", "/runs/" + runs.get(name) + "/acceptances", Map.of("function", function, "reason", "r"))
                .expect(201)
                .json();
        made.put(
                function,
                "/projects/" + team.project + "/acceptances/"
                        + acceptance.get("id").asString());
        return true;
    }

    private boolean undo(String route) {
        return route != null && api.delete(route).expect(204) != null;
    }
}
