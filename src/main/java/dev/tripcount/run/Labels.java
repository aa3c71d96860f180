package dev.tripcount.run;

import dev.tripcount.commit.Ref;
import dev.tripcount.commit.Series;
import dev.tripcount.storage.Ids;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an uploader says about a run.
 *
 * @param ancestry its commit's node in the {@link CommitGraph}; null if it names no ancestors
 * @param work the units of work that the run did, by which its weights are divided before it is compared
 * @param link the CI job's address
 * @param headCommit the pull request's own head, where the commit is a merge
 * @param queuedBehind the pull requests ahead of it in a merge queue, comma-separated
 * @param editedFiles the tracked files with uncommitted edits, one to a line
 */
@Embeddable
public record Labels(
        String branch,
        @Column(name = "commit_id") @Nullable String commit,
        @Nullable String ancestry,
        Instant committedAt,
        String workload,
        String environment,
        @Nullable Double work,
        @Nullable String link,
        @Nullable Integer pullRequest,
        @Nullable String headCommit,
        String queuedBehind,
        String editedFiles,
        boolean production) {

    public static final String DEFAULT = Series.DEFAULT;

    /** For a run of which nothing is said. */
    public static Labels none() {
        return new Labels(DEFAULT, null, null, Ids.now(), DEFAULT, DEFAULT, null, null, null, null, "", "", false);
    }

    public Ref ref() {
        return new Ref(branch, pullRequest);
    }

    /** The commit that people know it by, and that its forge is told about. */
    public @Nullable String reviewedCommit() {
        return headCommit == null ? commit : headCommit;
    }

    public List<String> editedFileList() {
        return editedFiles.lines().toList();
    }

    static List<Integer> numbers(String commaSeparated) {
        return commaSeparated.isEmpty()
                ? List.of()
                : Stream.of(commaSeparated.split(",")).map(Integer::valueOf).toList();
    }

    /** The work of several runs together; null unless each gave its own. */
    public static @Nullable Double totalWork(Stream<@Nullable Double> each) {
        double sum = each.mapToDouble(work -> work == null ? Double.NaN : work).sum();
        return Double.isNaN(sum) ? null : sum;
    }

    Labels withWork(@Nullable Double other) {
        return new Labels(
                branch,
                commit,
                ancestry,
                committedAt,
                workload,
                environment,
                other,
                link,
                pullRequest,
                headCommit,
                queuedBehind,
                editedFiles,
                production);
    }
}
