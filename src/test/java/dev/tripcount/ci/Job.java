package dev.tripcount.ci;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.support.Api;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Programs;
import dev.tripcount.support.Team;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import tools.jackson.databind.JsonNode;

/** A CI job: a folder and some variables, in which the served script runs against the real server. */
final class Job {
    static final String TOKEN = "s3cret-token";

    private static final List<String> TOOLS =
            List.of("sh awk cat curl cut date git grep head jq mktemp paste rm sed sleep sort tr".split(" "));

    final Path folder;

    private final Api api;
    private final String project;
    private final Path scratch = Fixtures.folder();
    private final Map<String, String> variables = new HashMap<>();
    private final Path script = scratch.resolve("tripcount.sh");
    private String profile = Team.program();

    Job(Api api, String project, Path folder) {
        this.api = api;
        this.project = project;
        this.folder = folder;
        Stream.of("sh", "git", "curl", "jq").forEach(Programs::need);
        Uncheck.run(
                () -> Files.write(script, api.page("/tripcount.sh").expect(200).body()));
        with("PATH", scratch + File.pathSeparator + System.getenv("PATH"));
        with("TRIPCOUNT_URL", api.url(), "TRIPCOUNT_PROJECT", project, "TRIPCOUNT_TOKEN", TOKEN);
        // Scratch folders are inside Tripcount's own repository.
        with("GIT_CEILING_DIRECTORIES", String.valueOf(folder.getParent()));
    }

    Job with(String... namesAndValues) {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            variables.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return this;
    }

    /** Gives it the variables of an Actions event. */
    Job on(String event, String ref, String commit, String payload) {
        return with(
                "GITHUB_EVENT_NAME",
                event,
                "GITHUB_REF",
                "refs/" + ref,
                "GITHUB_REF_NAME",
                ref.substring(ref.indexOf('/') + 1),
                "GITHUB_SHA",
                commit,
                "GITHUB_REPOSITORY",
                "acme/shop",
                "GITHUB_RUN_ID",
                "1",
                "GITHUB_EVENT_PATH",
                write("event.json", payload).toString());
    }

    Job profiling(String content) {
        profile = content;
        return this;
    }

    /** Puts a shell script in a program's place. */
    Job replacing(String program, String commands) {
        assertThat(write(program, "#!/bin/sh\n" + commands).toFile().setExecutable(true))
                .isTrue();
        return this;
    }

    Job without(String program) {
        TOOLS.stream()
                .filter(tool -> !tool.equals(program))
                .forEach(tool -> Uncheck.run(
                        () -> Files.createSymbolicLink(scratch.resolve(tool), Path.of(Programs.need(tool)))));
        return with("PATH", scratch.toString());
    }

    Path write(String name, String content) {
        return Uncheck.get(() -> Files.writeString(scratch.resolve(name), content));
    }

    Programs.Result run(String... command) {
        ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
        process.environment()
                .keySet()
                .removeIf(name -> name.startsWith("GITHUB_") || name.startsWith("CI_") || name.equals("CI"));
        process.environment().putAll(variables);
        Programs.Result result = Programs.run(process);
        assertThat(result.output()).doesNotContain(TOKEN);
        return result;
    }

    /** Runs the script with no file. */
    Programs.Result script(String... options) {
        return run(Stream.concat(Stream.of("sh", "-x", script.toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    Programs.Result upload(String... options) {
        return script(Stream.concat(Stream.of(write("a \"b\";c,d.json", profile).toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    /** Uploads, and gives the {@link #labels} of the run. */
    String stored(String... options) {
        int before = runs();
        upload(options).succeeded();
        assertThat(runs()).isEqualTo(before + 1);
        return labels();
    }

    /** Gives the output of an upload that must exit 2 and store nothing. */
    String refused(String... options) {
        int before = runs();
        Programs.Result result = upload(options);
        assertThat(result.exit()).as(result.output()).isEqualTo(2);
        assertThat(runs()).isEqualTo(before);
        return result.output();
    }

    int runs() {
        Api.Answer list = api.fetch("/projects/" + project + "/runs");
        return list.status() == 404 ? 0 : list.json().get("total").asInt();
    }

    /** The run that was uploaded last. */
    JsonNode lastRun() {
        return api.get("/projects/" + project + "/runs", "sort", "created_at", "order", "desc")
                .at("/items/0");
    }

    /** The last run's branch, commit, pull request and head, where it has them. */
    String labels() {
        JsonNode run = lastRun();
        return Stream.of("branch", "commit", "pull_request", "head_commit")
                .filter(run::hasNonNull)
                .map(field -> run.get(field).asString())
                .collect(Collectors.joining(" "));
    }

    List<String> ancestors() {
        return lastRun().get("ancestors").valueStream().map(JsonNode::asString).toList();
    }
}
