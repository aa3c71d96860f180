package dev.tripcount.support;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A project that commits are uploaded to, as a team's CI would. */
public final class Team {
    public final String project = Api.fresh();

    private final Api api;
    private final List<String> main = new ArrayList<>();
    private int commits;

    public Team(Api api) {
        this.api = api;
    }

    /** Eight functions, f1 to f8, of 10,000 calls each, with some changed; null removes one. */
    public static String program(Object... namesAndCalls) {
        Map<Object, Object> calls = new LinkedHashMap<>();
        IntStream.rangeClosed(1, 8).forEach(i -> calls.put("f" + i, 10_000));
        for (int i = 0; i < namesAndCalls.length; i += 2) {
            calls.put(namesAndCalls[i], namesAndCalls[i + 1]);
        }
        return Fixtures.calls(calls.entrySet().stream()
                .filter(it -> it.getValue() != null)
                .flatMap(it -> Stream.of(it.getKey(), it.getValue()))
                .toArray());
    }

    /** Uploads a new commit on top of main, and gives its run. */
    public String commit(String branch, String profile, Object... more) {
        String commit = "c" + ++commits;
        Object[] query = Stream.concat(
                        Stream.of("branch", branch, "commit", commit, "ancestors", String.join(",", main)),
                        Stream.of(more))
                .toArray();
        String run = api.upload(project, profile, query);
        if (branch.equals("main")) {
            main.add(0, commit);
        }
        return run;
    }

    public Team history(String... profiles) {
        Stream.of(profiles).forEach(profile -> commit("main", profile));
        return this;
    }

    public JsonNode check(String run) {
        return api.get("/runs/" + run + "/check");
    }

    /** The check of a new branch with this profile. */
    public JsonNode propose(String profile, Object... more) {
        return check(commit("topic" + commits, profile, more));
    }

    /** The verdict, then each finding as state:function. */
    public static String outcome(JsonNode check) {
        return check.get("verdict").asString()
                + check.get("findings")
                        .valueStream()
                        .map(finding -> " " + finding.get("state").asString() + ":"
                                + finding.get(finding.get("function").isNull() ? "kind" : "function")
                                        .asString())
                        .collect(Collectors.joining());
    }

    public String outcome(String run) {
        return outcome(check(run));
    }
}
