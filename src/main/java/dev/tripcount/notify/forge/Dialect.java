package dev.tripcount.notify.forge;

import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.SendFailure;
import java.util.List;
import org.springframework.http.HttpMethod;

/** What differs between the forges' APIs. */
interface Dialect {
    static Dialect of(Forge forge, ForgeClient client) {
        return forge.kind() == Forge.Kind.GITLAB
                ? new GitLabDialect(forge.repository(), client)
                : new GitHubDialect(forge.repository(), client);
    }

    String repositoryPath();

    String commentsPath(int pullRequest);

    /** The query for the first page of comments, the oldest first. */
    String firstPage();

    String commentPath(int pullRequest, long id);

    HttpMethod editMethod();

    /** Gives each answer that shows whether the status was set. */
    List<Answer> postStatus(CommitStatus status) throws SendFailure;
}
