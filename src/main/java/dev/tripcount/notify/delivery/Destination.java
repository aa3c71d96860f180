package dev.tripcount.notify.delivery;

import dev.tripcount.commit.CommitRun;
import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.review.cause.Causes;
import dev.tripcount.review.commit.CommitVerdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A receiver of notifications: a forge or a webhook. */
public interface Destination {
    /** Lists a project's destinations of one kind. Each kind has one such bean. */
    interface Source {
        List<? extends Destination> of(String project);
    }

    String id();

    /**
     * What gates a merge, and so waits for nothing.
     *
     * @param verdicts the commit's own, then those of other pull requests that have the commit
     * @param rebuilt whether a CI job has uploaded since the last status
     */
    default List<Message> statuses(List<CommitVerdict> verdicts, boolean rebuilt) {
        return List.of();
    }

    /** The lane of a commit's statuses. */
    static String statusLane(String commit) {
        return "status " + commit;
    }

    /** What names source lines. */
    List<Message> reports(List<CommitVerdict> verdicts, Causes causes);

    /** What takes back the verdict of a commit whose runs have all been deleted. */
    default List<Message> withdrawals(String commit, Build last) {
        return List.of();
    }

    /** @param profiled the merge commit that was built for the commit, or else the commit itself */
    record Build(String profiled, @Nullable Integer pullRequest) {
        public static Build of(CommitRun run) {
            return new Build(run.commitOrId(), run.ref().pullRequest());
        }
    }

    /** Whether a message replaces those before it in its lane, which then need not be sent. */
    boolean wantsOnlyTheLatest();

    /** May be called again for the same message, if the server dies before it has recorded the outcome. */
    void send(String messageId, String body) throws SendFailure;
}
