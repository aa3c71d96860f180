package dev.tripcount.notify.forge;

import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.profile.text.Words;
import java.util.HashMap;
import java.util.Map;
import org.springframework.http.HttpMethod;

/** GitLab's API, in which a status is a job of the commit's pipeline, and a comment is a note. */
record GitLabDialect(String repository, ForgeClient client) implements Dialect {
    private static final int LONGEST_URL = 255;

    @Override
    public String repositoryPath() {
        return "/projects/" + ForgeClient.segment(repository);
    }

    @Override
    public String commentsPath(int pullRequest) {
        return repositoryPath() + "/merge_requests/" + pullRequest + "/notes";
    }

    @Override
    public String firstPage() {
        return "per_page=100&order_by=created_at&sort=asc";
    }

    @Override
    public String commentPath(int pullRequest, long id) {
        return commentsPath(pullRequest) + "/" + id;
    }

    @Override
    public HttpMethod editMethod() {
        return HttpMethod.PUT;
    }

    @Override
    public Answer postStatus(CommitStatus status) throws SendFailure {
        Map<String, String> body = new HashMap<>(Map.of(
                "name",
                CommitStatus.CONTEXT,
                "state",
                status.state() == CommitStatus.State.FAILURE ? "failed" : Words.id(status.state()),
                "description",
                status.description()));
        if (status.url().length() <= LONGEST_URL) {
            body.put("target_url", status.url());
        }
        String path = repositoryPath() + "/statuses/" + ForgeClient.segment(withPipeline(status));
        Answer answer = client.send(HttpMethod.POST, path, body);
        if (answer.status() == 404 && status.pullRequest() != null) {
            // A fork's commit is on none of the project's branches, so GitLab finds no ref for it.
            body.put("ref", "refs/merge-requests/" + status.pullRequest() + "/head");
            return client.send(HttpMethod.POST, path, body);
        }
        return answer;
    }

    /** A merged results pipeline runs on the merge commit. A status on the head would start a second pipeline. */
    private String withPipeline(CommitStatus status) throws SendFailure {
        if (status.profiled().equals(status.commit())) {
            return status.commit();
        }
        Answer pipelines = client.send(
                HttpMethod.GET, repositoryPath() + "/pipelines?sha=" + ForgeClient.segment(status.profiled()), null);
        if (!pipelines.succeeded() && !client.refusal(pipelines).isPermanent()) {
            throw client.refusal(pipelines);
        }
        return ForgeClient.json(pipelines).has(0) ? status.profiled() : status.commit();
    }

    @Override
    public boolean isUnchanged(Answer refusal) {
        return refusal.status() == 400 && refusal.body().contains("Cannot transition status via :enqueue");
    }
}
