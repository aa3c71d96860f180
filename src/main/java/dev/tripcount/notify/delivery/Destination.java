package dev.tripcount.notify.delivery;

import dev.tripcount.notify.outbound.SendFailure;
import dev.tripcount.review.commit.CommitVerdict;
import java.util.List;

/** A receiver of notifications: a forge or a webhook. */
public interface Destination {
    /** Lists a project's destinations of one kind. Each kind has one such bean. */
    interface Source {
        List<? extends Destination> of(String project);
    }

    String id();

    /**
     * Called within a write.
     *
     * @param verdicts the commit's own, then those of other pull requests that have the commit
     */
    List<Message> messagesFor(List<CommitVerdict> verdicts);

    /** Whether a message replaces those before it in its lane, which then need not be sent. */
    boolean wantsOnlyTheLatest();

    /** May be called again for the same message, if the server dies before it has recorded the outcome. */
    void send(String messageId, String body) throws SendFailure;
}
