package dev.tripcount.mcp;

import dev.tripcount.profile.text.Words;
import dev.tripcount.project.Permission;
import dev.tripcount.project.Permissions;
import dev.tripcount.project.Projects;
import dev.tripcount.review.commit.CommitVerdict;
import dev.tripcount.review.commit.CommitVerdicts;
import dev.tripcount.run.Run;
import dev.tripcount.run.Runs;
import dev.tripcount.run.metric.RunMetrics;
import dev.tripcount.web.Problem;
import dev.tripcount.web.Show;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Finds the commit or the run that a tool is asked about, if the API would show it to the caller. */
@Component
record Subjects(Permissions permissions, Projects projects, CommitVerdicts commits, Runs runs, RunMetrics metrics) {

    private String project(Tool.Arguments arguments, Permission needed) {
        String project = arguments.get("project");
        if (!permissions.allow(needed, project)) {
            throw new Problem(
                    HttpStatus.FORBIDDEN,
                    "This needs permission to " + Show.word(needed) + " in the project " + Words.quoted(project) + ".");
        }
        return projects.get(project).name();
    }

    boolean maySeeSource(Tool.Arguments arguments) {
        return permissions.allow(Permission.READ, arguments.get("project"));
    }

    CommitVerdict commit(Tool.Arguments arguments) {
        return commits.get(project(arguments, Permission.READ_VERDICTS), arguments.get("commit"));
    }

    /** @param argument the one that names a commit or a run; without it, main's newest commit is meant */
    Run run(Tool.Arguments arguments, String argument) {
        String project = project(arguments, Permission.READ_RUNS);
        String name = Objects.requireNonNullElse(
                arguments.optional(argument), projects.settings(project).mainBranch());
        Run run = runs.find(name)
                .filter(found -> found.project().equals(project))
                .orElseGet(() -> ofWorkload(commits.get(project, name), arguments.optional("workload")));
        return metrics.in(run, arguments.optional("metric"));
    }

    private Run ofWorkload(CommitVerdict commit, @Nullable String workload) {
        List<Run> uploads = commit.rows().stream()
                .map(row -> row.run().uploadId())
                .distinct()
                .map(runs::get)
                .toList();
        List<Run> fitting = uploads.stream()
                .filter(run -> workload == null || workload.equals(run.labels().workload()))
                .toList();
        if (fitting.size() != 1) {
            throw Problem.badRequest("Give one of this commit's workloads, or a run's id in place of the commit: "
                    + uploads.stream()
                            .map(run -> run.labels().workload() + " (" + run.metricName() + ", run " + run.id() + ")")
                            .collect(Collectors.joining(", "))
                    + ".");
        }
        return fitting.get(0);
    }
}
