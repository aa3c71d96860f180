package dev.tripcount.review.verdict;

import dev.tripcount.review.Acceptance;
import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.Measurement;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding, under the keys of the commit that introduced it.
 *
 * @param unsplit the finding that a mute split this one from, or else itself
 * @param previous for a drift that goes on, the same drift as an earlier commit measured it
 */
record Rise(
        Finding finding,
        Measurement commit,
        Finding unsplit,
        boolean muted,
        @Nullable Rise previous) {

    Rise(Finding finding, Measurement commit, @Nullable Rise previous) {
        this(finding, commit, finding, false, previous);
    }

    Rise part(Finding part, boolean isMuted) {
        return new Rise(part, commit, unsplit, isMuted, previous);
    }

    String top() {
        return unsplit.match();
    }

    String origin() {
        return finding.origin();
    }

    Finding seenFrom(Measurement other, Renames renames) {
        return finding.rekeyed(renames.between(commit.commit(), other.commit()));
    }

    boolean isSubjectOf(Acceptance acceptance, Renames renames) {
        UnaryOperator<String> key = keysOf(acceptance, renames);
        return acceptance.isAbout(key.apply(top())) || acceptance.isAbout(key.apply(finding.match()));
    }

    /** Whether this is the accepted finding, and within the ceilings. */
    boolean fits(Acceptance acceptance, Renames renames) {
        return isSubjectOf(acceptance, renames) && acceptance.allows(finding.rekeyed(keysOf(acceptance, renames)));
    }

    /** The mute that split it may have been made before the acceptance, or after. */
    boolean isAsLargeAs(Acceptance acceptance, Renames renames) {
        return Stream.of(finding, unsplit)
                .anyMatch(it -> acceptance.isAsLargeAs(it.rekeyed(keysOf(acceptance, renames))));
    }

    boolean isSameStep(Acceptance acceptance, Renames renames) {
        return acceptance.isSameStep(finding.rekeyed(keysOf(acceptance, renames)));
    }

    private UnaryOperator<String> keysOf(Acceptance acceptance, Renames renames) {
        return renames.between(commit.commit(), acceptance.commit());
    }
}
