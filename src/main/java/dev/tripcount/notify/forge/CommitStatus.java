package dev.tripcount.notify.forge;

import dev.tripcount.notify.delivery.Destination;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.commit.CommitVerdict;
import org.jspecify.annotations.Nullable;

/**
 * The status check shown beside a commit on a forge. Stored as JSON while queued, so fields may only be added.
 *
 * @param profiled the merge commit that was built for the commit, or else the commit itself
 */
record CommitStatus(
        String commit, String profiled, @Nullable Integer pullRequest, State state, String description, String url) {
    /** The name that branch protection rules use to require this status. */
    static final String CONTEXT = "tripcount";

    /** GitHub's limit, the lowest of the three forges. */
    private static final int LONGEST_DESCRIPTION = 140;

    enum State {
        PENDING,
        SUCCESS,
        FAILURE
    }

    static CommitStatus of(CommitVerdict verdict, String siteUrl) {
        State state = switch (verdict.verdict()) {
            case REGRESSED -> State.FAILURE;
            case INCOMPLETE, PENDING -> State.PENDING;
            case PASS, INCONCLUSIVE, NO_BASELINE -> State.SUCCESS;
        };

        return of(
                verdict.contents().commit(),
                Destination.Build.of(verdict.contents().lead()),
                state,
                verdict.headline(),
                siteUrl + verdict.contents().path());
    }

    static CommitStatus of(String commit, Destination.Build build, State state, String headline, String url) {
        // GitHub rejects a description with a four-byte UTF-8 character.
        String description = headline.replaceAll("[^\\u0000-\\uFFFF]", "?");
        return new CommitStatus(
                commit,
                build.profiled(),
                build.pullRequest(),
                state,
                Words.shortened(description, LONGEST_DESCRIPTION),
                url);
    }
}
