package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.commit.CommitGraph;
import dev.tripcount.profile.text.Words;
import dev.tripcount.run.Labels;
import dev.tripcount.run.RunPart;
import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Sha256;
import dev.tripcount.web.Inputs;
import dev.tripcount.web.Problem;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of an upload, checked. Each is null unless it was given. */
public record UploadParameters(
        @Nullable String branch,
        @Nullable String commit,
        List<String> ancestors,
        @Nullable Instant committedAt,
        @Nullable String workload,
        @Nullable String environment,
        @Nullable Long samplingRate,
        @Nullable Double work,
        @Nullable String metric,
        @Nullable String link,
        @Nullable ShardLabel shard,
        @Nullable PullRequestLabel pullRequest,
        @Nullable String defaultBranch,
        @Nullable UncommittedEdits edits,
        boolean testsByFile,
        boolean production) {

    /** What each parameter means, for the API's description. */
    static final Map<String, String> MEANINGS = new TreeMap<>(Map.ofEntries(
            Map.entry("branch", "Default: the project's main branch"),
            Map.entry("commit", "The commit that was profiled"),
            Map.entry("ancestors", "Up to 100 commits before it, comma-separated, newest first"),
            Map.entry("committed_at", "The commit's time, which orders trends. Default: the upload's"),
            Map.entry("workload", "What the program did. Default: default"),
            Map.entry("environment", "Where it ran. Default: default"),
            Map.entry("sampling_rate", "The collector recorded every Nth event. Default: the file's metadata, else 1"),
            Map.entry("work", "Units of work done; weights are divided by it before runs are compared"),
            Map.entry("metric", "Which of the file's metrics to check, or all"),
            Map.entry("tests", "files takes each file of the upload or archive as one test, named after it"),
            Map.entry(
                    "archives",
                    "apart makes a run of each profile in an archive, and lists them in the header Tripcount-Runs"),
            Map.entry("production", "true for a profile from production, which is never judged or waited for"),
            Map.entry("shard", "Which part of one run this is, such as 2/4. Shards are summed"),
            Map.entry("group", "Tells apart two sharded runs of one commit"),
            Map.entry("pull_request", "The number of the pull request. Its runs are never a baseline"),
            Map.entry("head_commit", "The pull request's own head, where commit is a merge"),
            Map.entry("queued_behind", "The pull requests ahead of it in a merge queue, comma-separated"),
            Map.entry(
                    "default_branch", "The repository's, which a project with no run on main takes as its main branch"),
            Map.entry(
                    "edited_files",
                    "Tracked files with uncommitted edits, one to a line. Such a run is never a baseline"),
            Map.entry("edits_id", "A hash of those edits. Runs that share it are repeats"),
            Map.entry("link", "The CI job's address")));

    private static final int MOST_ANCESTORS = 100;

    public static UploadParameters of(Function<String, @Nullable String> given) {
        Function<String, @Nullable String> label = name -> Inputs.label(name, given.apply(name));
        Double rate = positive("sampling_rate", label.apply("sampling_rate"));
        if (rate != null && (rate != Math.rint(rate) || rate > Integer.MAX_VALUE)) {
            throw Problem.badRequest("sampling_rate must be a whole number from 1 up: every Nth event was recorded.");
        }
        return new UploadParameters(
                label.apply("branch"),
                label.apply("commit"),
                ancestors(given.apply("ancestors")),
                Inputs.time("committed_at", given.apply("committed_at")),
                label.apply("workload"),
                label.apply("environment"),
                rate == null ? null : rate.longValue(),
                positive("work", label.apply("work")),
                label.apply("metric"),
                Inputs.webAddress("link", given.apply("link")),
                ShardLabel.of(label.apply("shard"), label.apply("group"), label.apply("commit")),
                PullRequestLabel.of(given),
                label.apply("default_branch"),
                UncommittedEdits.of(given),
                testsByFile(label.apply("tests")),
                production(label));
    }

    private static boolean production(Function<String, @Nullable String> label) {
        String given = requireNonNullElse(label.apply("production"), "false");
        if (!given.equals("true") && !given.equals("false")) {
            throw Problem.badRequest("production must be true or false, not " + Words.quoted(given) + ".");
        }
        if (given.equals("true") && label.apply("shard") != null) {
            throw Problem.badRequest("A profile from production has no shards. Send each as a run of its own.");
        }
        return given.equals("true");
    }

    private static boolean testsByFile(@Nullable String given) {
        if (given != null && !given.equals("files")) {
            throw Problem.badRequest("tests can only be files, not " + Words.quoted(given) + ".");
        }
        return given != null;
    }

    private static List<String> ancestors(@Nullable String given) {
        List<String> commits = Arrays.stream(requireNonNullElse(given, "").split("[,\\s]+"))
                .map(commit -> Inputs.label("A commit in ancestors", commit))
                .filter(Objects::nonNull)
                .toList();
        if (commits.size() > MOST_ANCESTORS) {
            throw Problem.badRequest(
                    "ancestors holds " + commits.size() + " commits. Send the newest " + MOST_ANCESTORS + ".");
        }
        return commits;
    }

    private static @Nullable Double positive(String name, @Nullable String given) {
        if (given == null) {
            return null;
        }
        double value = given.matches("\\d*\\.?\\d+([eE][-+]?\\d+)?") ? Double.parseDouble(given) : 0;
        if (value < 1e-30 || value > 1e30) {
            throw Problem.badRequest(
                    name + " must be a number above 0, such as 1000, not " + Words.quoted(given) + ".");
        }
        return value;
    }

    boolean allMetrics() {
        return "all".equals(metric);
    }

    /** With uncommitted edits, the clean commit comes first. */
    List<String> history() {
        return edits == null
                ? ancestors
                : Stream.concat(Stream.ofNullable(commit), ancestors.stream()).toList();
    }

    Labels labels(String project, String mainBranch) {
        Labels clean = new Labels(
                requireNonNullElse(branch, pullRequest == null ? mainBranch : "pull/" + pullRequest.number()),
                commit,
                CommitGraph.node(project, edits == null ? commit : edits.commitAbove(commit), history()),
                Objects.requireNonNullElseGet(committedAt, Ids::now),
                requireNonNullElse(workload, Labels.DEFAULT),
                requireNonNullElse(environment, Labels.DEFAULT),
                work,
                link,
                pullRequest == null ? null : pullRequest.number(),
                pullRequest == null ? null : pullRequest.headCommit(),
                pullRequest == null ? "" : pullRequest.queue(),
                "",
                production);
        return edits == null ? clean : edits.applyTo(clean);
    }

    /** The same for a retry. The link and the ancestors are left out, since a rerun job may report others. */
    String fingerprint(String project, Labels labels, List<RunPart> parts) {
        String plain = Sha256.of(
                project,
                labels.branch(),
                labels.commit(),
                committedAt,
                labels.workload(),
                labels.environment(),
                samplingRate,
                work,
                metric,
                shard == null ? null : shard.number(),
                parts.stream()
                        .map(part -> part.sha256() + (testsByFile ? part.name() : ""))
                        .sorted()
                        .toList());
        if (production) {
            return Sha256.of(plain, "production");
        }
        return pullRequest == null ? plain : Sha256.of(plain, pullRequest.number(), pullRequest.headCommit());
    }
}
