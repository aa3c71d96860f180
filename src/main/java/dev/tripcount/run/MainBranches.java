package dev.tripcount.run;

import static java.util.Objects.requireNonNull;

import dev.tripcount.project.Projects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;

/** Lets a project learn its main branch from its uploads, since under a wrong name nothing is ever a baseline. */
@Service
public class MainBranches {
    private final JdbcClient jdbc;
    private final Projects projects;

    MainBranches(JdbcClient jdbc, Projects projects) {
        this.jdbc = jdbc;
        this.projects = projects;
    }

    /** The repository's default branch, unless someone has named the project's, or that has a history. */
    public String choose(String project, @Nullable String repositoryDefault) {
        String known = projects.settings(project).mainBranch();
        boolean learns = repositoryDefault != null
                && !repositoryDefault.equals(known)
                && !projects.namesMainBranch(project)
                && !isUsed(project, known);
        return learns ? requireNonNull(repositoryDefault) : known;
    }

    /** Whether some commit has a run on a branch. */
    public boolean isUsed(String project, String branch) {
        return jdbc.sql(
                        "select 1 from run where project = ? and branch = ? and pull_request is null and commit_id is not null and not (merged or production) limit 1")
                .params(project, branch)
                .query(Integer.class)
                .optional()
                .isPresent();
    }
}
