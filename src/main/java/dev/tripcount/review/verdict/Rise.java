package dev.tripcount.review.verdict;

import dev.tripcount.review.Acceptance;
import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.Measurement;
import java.util.function.UnaryOperator;

/**
 * A finding, under the keys of the commit that introduced it.
 *
 * @param top the match of the finding that a mute split this one from, or else its own
 */
record Rise(Finding finding, Measurement commit, String top, boolean muted) {
    Rise(Finding finding, Measurement commit) {
        this(finding, commit, finding.match(), false);
    }

    String origin() {
        return finding.origin();
    }

    Finding seenFrom(Measurement other, Renames renames) {
        return finding.rekeyed(renames.between(commit.commit(), other.commit()));
    }

    boolean isSubjectOf(Acceptance acceptance, Renames renames) {
        UnaryOperator<String> key = keysOf(acceptance, renames);
        return acceptance.isAbout(key.apply(top)) || acceptance.isAbout(key.apply(finding.match()));
    }

    /** Whether this is the accepted finding, and within the ceilings. */
    boolean fits(Acceptance acceptance, Renames renames) {
        return isSubjectOf(acceptance, renames) && acceptance.allows(finding.rekeyed(keysOf(acceptance, renames)));
    }

    boolean isSameStep(Acceptance acceptance, Renames renames) {
        return acceptance.isSameStep(finding.rekeyed(keysOf(acceptance, renames)));
    }

    private UnaryOperator<String> keysOf(Acceptance acceptance, Renames renames) {
        return renames.between(commit.commit(), acceptance.commit());
    }
}
