package dev.tripcount.cli;

import dev.tripcount.storage.StoredJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        name = "replay",
        customSynopsis = "java -jar tripcount.jar replay --url URL --project NAME [OPTION]... -- COMMAND...",
        description = {
            "Profiles and uploads a branch's last commits, and says what the gate would have said of them.",
            Workload.COMMANDS,
            "A token goes in $TRIPCOUNT_TOKEN. A replay that was stopped goes on where it was.%n"
        })
final class ReplayCommand implements Callable<Integer> {

    @Option(
            names = "--url",
            paramLabel = "URL",
            defaultValue = "${env:TRIPCOUNT_URL}",
            description = "The server. Default: $TRIPCOUNT_URL.")
    @Nullable
    String url;

    @Option(
            names = "--project",
            paramLabel = "NAME",
            defaultValue = "${env:TRIPCOUNT_PROJECT}",
            description = "Default: $TRIPCOUNT_PROJECT.")
    @Nullable
    String project;

    @Option(
            names = {"-n", "--commits"},
            paramLabel = "N",
            description = "How many. Default: ${DEFAULT-VALUE}.")
    int count = 20;

    @Option(names = "--branch", paramLabel = "NAME", description = "Default: the repository's main branch.")
    @Nullable
    String branch;

    @Option(names = "--workload", paramLabel = "NAME", description = "As CI will send it.")
    String workloadName = "";

    @Option(names = "--environment", paramLabel = "NAME", description = "As CI will send it.")
    String environment = "";

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Mixin
    Workload workload = new Workload();

    @Parameters(hidden = true)
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (url == null || project == null || command.isEmpty() || count < 1) {
            throw new Refusal("Give --url, --project, at least one commit, and a command after --.");
        }
        Git git = Git.required(Path.of("").toAbsolutePath());
        String name = branch != null
                ? branch.replaceFirst("^origin/", "")
                : git.defaultBranch().orElseThrow(() -> new Refusal("Give the --branch to replay."));
        List<String[]> commits = git.run(
                        "log",
                        "--first-parent",
                        "--reverse",
                        "--no-show-signature",
                        "--format=%H %s",
                        "-" + count,
                        git.commit(branch != null ? branch : name),
                        "--")
                .lines()
                .map(line -> line.split(" ", 2))
                .toList();
        ReplayReport report = new ReplayReport(url.replaceFirst("/$", "") + "/projects/" + project);
        try (Workshop workshop = new Workshop(git, workload.copied)) {
            Recorder recorder = new Recorder(workshop, workload, command);
            List<String> failed = new ArrayList<>();
            for (int i = 0; i < commits.size(); i++) {
                String commit = commits.get(i)[0];
                boolean isNew = !recorder.has(commit);
                Recorder.Recording recording = isNew && recorder.isBroken(commit)
                        ? new Recorder.Recording(
                                List.of(), "it failed before, and its output is in " + recorder.log(commit))
                        : recorder.ofCommit(
                                commit, Git.shortened(commit) + " (" + (i + 1) + " of " + commits.size() + ")");
                if (recording.files().isEmpty()) {
                    report.skip(commit, commits.get(i)[1], recording.failure());
                    failed.add(commit);
                    continue;
                }
                // Only a success shows that earlier failures were the commits' own, and not a missing tool or an
                // interruption.
                while (isNew && !failed.isEmpty()) {
                    recorder.markBroken(failed.remove(0));
                }
                report.add(
                        commit,
                        commits.get(i)[1],
                        upload(workshop, recorder.script(), name, commit, recording.files()));
            }
        }
        report.requireSome();
        Terminal.print(json ? report.json() : report.text());
        return 0;
    }

    /** @return the run's check */
    private JsonNode upload(Workshop workshop, Path script, String mainBranch, String commit, List<Path> files)
            throws IOException {
        Path check = workshop.home().resolve("check.json");
        List<String> words = new ArrayList<>(List.of(
                "sh",
                script.toString(),
                "--url=" + url,
                "--project=" + project,
                "--branch=" + mainBranch,
                "--commit=" + commit,
                "--workload=" + workloadName,
                "--environment=" + environment,
                "--metric=" + Objects.requireNonNullElse(workload.metric, ""),
                "--json=" + check,
                "--retries=2",
                "--sources",
                "--warn-only"));
        files.forEach(file -> words.add(file.toString()));
        ProcessBuilder builder = Programs.in(workshop.git().root(), words);
        // The commits are not those of a CI job that this may be run in.
        builder.environment().keySet().removeIf(name -> name.matches("(?:GITHUB|CI|FORGEJO)_.*"));
        builder.environment().putAll(Map.of("CI", "true", "CI_DEFAULT_BRANCH", mainBranch));
        Programs.Result result = Programs.run(builder);
        if (result.status() != 0) {
            throw new Refusal("The upload of " + Git.shortened(commit) + " failed: " + result.complaint());
        }
        return StoredJson.MAPPER.readTree(check);
    }
}
