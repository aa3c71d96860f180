package dev.tripcount.notify.forge;

import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.Outbound;
import dev.tripcount.notify.outbound.SendFailure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.JsonNode;

/** The operations that Tripcount performs on a repository, on any forge. */
final class RemoteRepository {
    private static final int MOST_PAGES = 100;
    private static final String NO_COMMIT = "0".repeat(40);

    private final Forge forge;
    private final ForgeClient client;
    private final Dialect dialect;

    RemoteRepository(Forge forge, Outbound outbound) {
        this.forge = forge;
        this.client = new ForgeClient(forge, outbound);
        this.dialect = Dialect.of(forge, client);
    }

    /** Reads the repository, then sets a status on a commit that cannot exist: a forge checks the token first. */
    void test() throws SendFailure {
        client.accepted(client.send(HttpMethod.GET, dialect.repositoryPath(), null));
        for (Answer probe : dialect.postStatus(
                new CommitStatus(NO_COMMIT, NO_COMMIT, null, CommitStatus.State.PENDING, "A test", forge.siteUrl()))) {
            if (probe.status() == 401 || probe.status() == 403) {
                throw client.refusal(probe);
            }
            // GitHub hides what a token may not do. For a commit that does not exist, it answers 422.
            if (probe.status() == 404 && forge.kind() == Forge.Kind.GITHUB) {
                throw SendFailure.permanent(
                        "The token can read " + forge.repository()
                                + ", but cannot set a status. It needs write access to commit statuses, or the scope repo:status.");
            }
        }
    }

    void setStatus(CommitStatus status) throws SendFailure {
        List<Answer> answers = new ArrayList<>(dialect.postStatus(status));
        // A failure that may pass comes first, so that all are tried again.
        answers.sort(Comparator.comparing(
                answer -> answer.succeeded() || client.refusal(answer).isPermanent()));
        for (Answer answer : answers) {
            client.accepted(answer);
        }
    }

    /** @return false if the comment has been deleted, or was posted with the token of another user */
    boolean editComment(int pullRequest, long id, String text) throws SendFailure {
        Answer answer = client.send(dialect.editMethod(), dialect.commentPath(pullRequest, id), Map.of("body", text));
        if (answer.status() == 404
                || (answer.status() == 403 && client.refusal(answer).isPermanent())) {
            return false;
        }
        client.accepted(answer);
        return true;
    }

    /** The id of the last comment whose text matches. */
    Optional<Long> findComment(int pullRequest, Predicate<String> text) throws SendFailure {
        Optional<Long> found = Optional.empty();
        Optional<String> query = Optional.of(dialect.firstPage());
        for (int page = 0; query.isPresent() && page < MOST_PAGES; page++) {
            Answer answer = client.send(HttpMethod.GET, dialect.commentsPath(pullRequest) + "?" + query.get(), null);
            for (JsonNode comment : client.accepted(answer)) {
                if (text.test(comment.path("body").asString(""))) {
                    found = Optional.of(comment.path("id").asLong(0));
                }
            }
            query = ForgeClient.nextPage(answer);
        }
        return found;
    }

    long addComment(int pullRequest, String text) throws SendFailure {
        return client.accepted(client.send(HttpMethod.POST, dialect.commentsPath(pullRequest), Map.of("body", text)))
                .path("id")
                .asLong(0);
    }
}
