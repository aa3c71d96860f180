package dev.tripcount.notify.forge;

import dev.tripcount.notify.outbound.Answer;
import dev.tripcount.notify.outbound.Outbound;
import dev.tripcount.notify.outbound.SendFailure;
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
        Answer probe = dialect.postStatus(
                new CommitStatus(NO_COMMIT, NO_COMMIT, null, CommitStatus.State.PENDING, "A test", forge.siteUrl()));
        if (probe.status() == 401 || probe.status() == 403) {
            throw client.refusal(probe);
        }
    }

    void setStatus(CommitStatus status) throws SendFailure {
        Answer answer = dialect.postStatus(status);
        if (!dialect.isUnchanged(answer)) {
            client.accepted(answer);
        }
    }

    /** @return false if the comment has been deleted */
    boolean editComment(int pullRequest, long id, String text) throws SendFailure {
        Answer answer = client.send(dialect.editMethod(), dialect.commentPath(pullRequest, id), Map.of("body", text));
        if (answer.status() == 404) {
            return false;
        }
        client.accepted(answer);
        return true;
    }

    /** The id of the first comment whose text matches. */
    Optional<Long> findComment(int pullRequest, Predicate<String> text) throws SendFailure {
        Optional<String> query = Optional.of(dialect.firstPage());
        for (int page = 0; query.isPresent() && page < MOST_PAGES; page++) {
            Answer answer = client.send(HttpMethod.GET, dialect.commentsPath(pullRequest) + "?" + query.get(), null);
            for (JsonNode comment : client.accepted(answer)) {
                if (text.test(comment.path("body").asString(""))) {
                    return Optional.of(comment.path("id").asLong(0));
                }
            }
            query = ForgeClient.nextPage(answer);
        }
        return Optional.empty();
    }

    long addComment(int pullRequest, String text) throws SendFailure {
        return client.accepted(client.send(HttpMethod.POST, dialect.commentsPath(pullRequest), Map.of("body", text)))
                .path("id")
                .asLong(0);
    }
}
