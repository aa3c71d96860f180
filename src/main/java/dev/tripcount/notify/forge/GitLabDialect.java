package dev.tripcount.notify.forge;

import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.JsonNode;

/** GitLab's API, in which a status is a job of the commit's pipeline, and a comment is a note. */
record GitLabDialect(String repository, ForgeClient client) implements Dialect {
    private static final int LONGEST_URL = 255;
    private static final int MOST_PIPELINES = 20;

    /** The pipelines that say whether a commit is good. A status for any other would start a new one. */
    private static final Set<String> GATING = Set.of(
            "push",
            "web",
            "trigger",
            "schedule",
            "api",
            "external",
            "pipeline",
            "chat",
            "merge_request_event",
            "external_pull_request_event");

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

    /** Each pipeline of the commit, and of its merge commit, is judged by itself, so each gets the status. */
    @Override
    public List<Answer> postStatus(CommitStatus status) throws SendFailure {
        List<Answer> answers = new ArrayList<>();
        for (String commit :
                Stream.of(status.profiled(), status.commit()).distinct().toList()) {
            for (JsonNode pipeline : pipelines(commit)) {
                answers.add(post(
                        commit,
                        status,
                        Map.of(
                                "pipeline_id",
                                pipeline.path("id").asLong(0),
                                "ref",
                                pipeline.path("ref").asString(""))));
            }
        }
        if (answers.isEmpty()) {
            Answer answer = post(status.commit(), status, Map.of());
            // A fork's commit is on none of the project's branches, so GitLab finds no ref for it.
            answers.add(
                    answer.status() == 404 && status.pullRequest() != null
                            ? post(
                                    status.commit(),
                                    status,
                                    Map.of("ref", "refs/merge-requests/" + status.pullRequest() + "/head"))
                            : answer);
        }
        answers.removeIf(GitLabDialect::wasPendingAlready);
        return answers;
    }

    /** The newest first. */
    private List<JsonNode> pipelines(String commit) throws SendFailure {
        Answer answer = client.send(
                HttpMethod.GET,
                repositoryPath() + "/pipelines?per_page=" + MOST_PIPELINES + "&sha=" + ForgeClient.segment(commit),
                null);
        if (!answer.succeeded() && !client.refusal(answer).isPermanent()) {
            throw client.refusal(answer);
        }
        // Where GitLab's own CI is off, the list is refused.
        return !answer.succeeded()
                ? List.of()
                : ForgeClient.json(answer)
                        .valueStream()
                        .filter(pipeline ->
                                GATING.contains(pipeline.path("source").asString("push")))
                        .toList();
    }

    private Answer post(String commit, CommitStatus status, Map<String, Object> place) throws SendFailure {
        Map<String, Object> body = new HashMap<>(place);
        body.put("name", CommitStatus.CONTEXT);
        body.put("state", status.state() == CommitStatus.State.FAILURE ? "failed" : Words.id(status.state()));
        body.put("description", status.description());
        if (status.url().length() <= LONGEST_URL) {
            body.put("target_url", status.url());
        }
        return client.send(HttpMethod.POST, repositoryPath() + "/statuses/" + ForgeClient.segment(commit), body);
    }

    private static boolean wasPendingAlready(Answer answer) {
        return answer.status() == 400 && answer.body().contains("Cannot transition status via :enqueue");
    }
}
