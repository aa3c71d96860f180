package dev.tripcount.review.commit;

import dev.tripcount.review.Verdict;
import dev.tripcount.run.Run;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which runs speak for a commit, and which it still lacks.
 *
 * @param lead the run that says which branch or pull request it is on
 * @param shared whether this is a pull request's, and main or another request has the commit too
 * @param runs one for each series, by name
 * @param base its nearest commit on main
 * @param missing the series that main has had lately, and that have been neither sent nor retired
 * @param lacksAny whether main has had a series that it has not, even a retired one
 */
public record CommitContents(
        String project,
        String commit,
        CommitRun lead,
        boolean shared,
        List<CommitRun> runs,
        @Nullable String base,
        List<Series> missing,
        boolean lacksAny) {
    public String title() {
        return Run.shortCommit(commit);
    }

    public @Nullable Integer pullRequest() {
        return lead.ref().pullRequest();
    }

    public @Nullable String baseTitle() {
        return base == null ? null : Run.shortCommit(base);
    }

    /** Its page. A name that is shared, or cannot be part of a path, gives way to the id of one of its runs. */
    public String path() {
        return "/projects/" + project + "/commits/"
                + (!shared && commit.matches("\\w[\\w.-]{0,63}") ? commit : lead.id());
    }

    Verdict join(Collection<Verdict> checks) {
        return missing.isEmpty() || checks.contains(Verdict.REGRESSED) ? Verdict.join(checks) : Verdict.INCOMPLETE;
    }
}
