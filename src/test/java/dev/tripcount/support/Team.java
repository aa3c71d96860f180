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
        return send(branch, branch.equals("main") ? land() : "c" + ++commits, profile, more);
    }

    /** Adds a commit to main, without a run. */
    public String land() {
        main.add(0, "c" + ++commits);
        return main.get(0);
    }

    /** Uploads a run of a commit that has landed, or else of one on top of main. */
    public String send(String branch, String commit, String profile, Object... more) {
        String ancestors =
                main.stream().skip(main.indexOf(commit) + 1).limit(100).collect(Collectors.joining(","));
        Object[] query = Stream.concat(
                        Stream.of("branch", branch, "commit", commit, "ancestors", ancestors), Stream.of(more))
                .toArray();
        return api.upload(project, profile, query);
    }

    /** Accepts a run's open findings, and gives the route of the first acceptance. */
    public String accept(String run) {
        return made("/acceptances", api.json("POST", "/runs/" + run + "/acceptances", Map.of("reason", "intended")));
    }

    /** Gives the mute's route. */
    public String mute(Object... fields) {
        Map<Object, Object> request = new LinkedHashMap<>(Map.of("reason", "noisy"));
        for (int i = 0; i < fields.length; i += 2) {
            request.put(fields[i], fields[i + 1]);
        }
        return made("/mutes", api.json("POST", "/projects/" + project + "/mutes", request));
    }

    private String made(String list, Api.Answer answer) {
        return "/projects/" + project + list + "/"
                + answer.expect(201).json().get("id").asString();
    }

    /** The verdicts in the list of runs, by run. Unlike a check, a list waits for the queue. */
    public Map<String, String> listedVerdicts() {
        return api.get("/projects/" + project + "/runs", "size", 1_000)
                .get("items")
                .valueStream()
                .collect(Collectors.toMap(
                        run -> run.get("id").asString(),
                        run -> run.get("verdict").asString("")));
    }

    /** Changes some of the settings under {@code regression}. */
    public Team rules(Map<String, Object> settings) {
        Api.Answer answer = api.json("PUT", "/projects/" + project, Map.of("regression", settings));
        answer.expect(answer.status() == 201 ? 201 : 200);
        return this;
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
