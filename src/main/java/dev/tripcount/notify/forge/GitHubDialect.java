package dev.tripcount.notify.forge;

import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpMethod;

/** GitHub's API, which Gitea and Forgejo follow in all that is used here. Those two return all comments on one page. */
record GitHubDialect(String repository, ForgeClient client) implements Dialect {
    @Override
    public String repositoryPath() {
        return "/repos/" + repository;
    }

    @Override
    public String commentsPath(int pullRequest) {
        return repositoryPath() + "/issues/" + pullRequest + "/comments";
    }

    @Override
    public String firstPage() {
        return "per_page=100";
    }

    @Override
    public String commentPath(int pullRequest, long id) {
        return repositoryPath() + "/issues/comments/" + id;
    }

    @Override
    public HttpMethod editMethod() {
        return HttpMethod.PATCH;
    }

    @Override
    public List<Answer> postStatus(CommitStatus status) throws SendFailure {
        return List.of(client.send(
                HttpMethod.POST,
                repositoryPath() + "/statuses/" + ForgeClient.segment(status.commit()),
                Map.of(
                        "context", CommitStatus.CONTEXT,
                        "state", Words.id(status.state()),
                        "description", status.description(),
                        "target_url", status.url())));
    }
}
