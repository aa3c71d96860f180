package dev.tripcount.review.verdict;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.commit.CommitRuns;
import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Projects;
import dev.tripcount.review.measurement.Measurements;
import dev.tripcount.storage.Ids;
import dev.tripcount.web.Problem;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.stereotype.Service;

/** Finds the commit that a person means by a short hash, or by a branch's name. */
@Service
public class CommitNames {

    private static final int MOST_NAMED = 3;

    private final CommitRuns runs;
    private final Projects projects;
    private final Measurements measurements;

    CommitNames(CommitRuns runs, Projects projects, Measurements measurements) {
        this.runs = runs;
        this.projects = projects;
        this.measurements = measurements;
    }

    /** The name itself if it is a commit's, or stands for none. */
    public String inFull(String project, String name) {
        if (name.indexOf('\0') >= 0 || !runs.ofCommits(project, List.of(name)).isEmpty()) {
            return name;
        }
        List<String> fitting = name.matches("\\p{XDigit}{7,}")
                ? runs.commitsStartingWith(project, name.toLowerCase(Locale.ROOT), MOST_NAMED)
                : List.of();
        if (fitting.size() > 1) {
            throw Problem.badRequest(Words.quoted(name) + " fits several commits, so give more of it: "
                    + String.join(", ", fitting) + ".");
        }
        // A path cannot hold a branch's slash, and a branch cannot hold a tilde.
        return fitting.stream()
                .findFirst()
                .or(() -> newestOn(project, name.replace('~', '/')))
                .orElse(name);
    }

    private Optional<String> newestOn(String project, String branch) {
        return branch.equals(projects.settings(project).mainBranch())
                ? tipOfMain(project)
                : runs.newestOnBranch(project, branch).map(CommitRun::reviewedCommit);
    }

    /** Commit times can be equal or misleading, so this follows the ancestry. */
    public Optional<String> tipOfMain(String project) {
        return runs.newestOnMain(project, projects.settings(project).mainBranch(), Ids.END_OF_TIME)
                .filter(CommitRun::isOfCommit)
                .findFirst()
                .map(run -> measurements.tipAbove(run.track(), run.commitOrId()));
    }
}
