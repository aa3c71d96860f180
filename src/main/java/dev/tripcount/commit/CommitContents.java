package dev.tripcount.commit;

import dev.tripcount.rule.Verdict;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs that make up a commit's verdict, and the series still missing.
 *
 * @param lead the run that determines the commit's branch or pull request
 * @param shared whether this is for a pull request, and main or another pull request has the commit too
 * @param runs one for each series, sorted by name
 * @param base the nearest commit on main
 * @param missing the series that main has had lately, and that have been neither uploaded nor retired
 * @param lacksAny whether the commit lacks any series that main has had, even a retired one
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
        return Commit.shortName(commit);
    }

    public @Nullable Integer pullRequest() {
        return lead.ref().pullRequest();
    }

    public @Nullable String baseTitle() {
        return base == null ? null : Commit.shortName(base);
    }

    /** The commit's page. If the commit is shared, or its name is not valid in a path, a run's id is used instead. */
    public String path() {
        return "/projects/" + project + "/commits/"
                + (!shared && commit.matches("\\w[\\w.-]{0,63}") ? commit : lead.id());
    }

    public Verdict join(Collection<Verdict> checks) {
        return Verdict.join(Stream.concat(checks.stream(), missing.stream().map(series -> Verdict.INCOMPLETE))
                .toList());
    }
}
