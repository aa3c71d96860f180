package dev.tripcount.review.verdict;

import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.Changes;
import dev.tripcount.review.measurement.Measurement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows each rise along a track's commits, from the commit that introduced it to the one that fixed it. */
final class StandingRises {
    /** A slope is measured within a baseline, which is never longer. */
    private static final int LONGEST_SLOPE = 100;

    /** @param rises the newest first */
    private record Step(int depth, List<Rise> rises) {}

    private final Map<String, Measurement> measurements;
    private final Renames renames;
    private final AncestorFold<Step> steps;

    StandingRises(Map<String, Measurement> measurements, Renames renames) {
        this.measurements = measurements;
        this.renames = renames;
        this.steps = new AncestorFold<>(
                measurements,
                new Step(0, List.of()),
                (step, commit) -> new Step(step.depth() + 1, after(step.rises(), commit)));
    }

    /** The rises that a commit introduced itself, or added to. */
    List<Rise> own(Measurement commit) {
        return own(commit, dependsOnEarlier(commit.changes()) ? before(commit) : List.of());
    }

    private static boolean dependsOnEarlier(Changes changes) {
        return changes.rises().stream().anyMatch(rise -> changes.estimated() || rise.drift());
    }

    private List<Rise> own(Measurement commit, List<Rise> standing) {
        List<Rise> earlier = dependsOnEarlier(commit.changes()) ? standing : List.of();
        return commit.changes().rises().stream()
                .filter(rise -> !foundBefore(rise, commit, earlier))
                .map(rise -> earlier.stream()
                        .filter(old -> rise.drift() && old.finding().drift() && continues(rise, commit, old))
                        .findFirst()
                        .map(old ->
                                new Rise(rise.continuing(old.finding()), commit, rise.effect() == null ? null : old))
                        .orElseGet(() -> new Rise(rise, commit, null)))
                .toList();
    }

    /** A drift of the whole continues any that was found since its foot, and one of a function that function's. */
    private boolean continues(Finding drift, Measurement commit, Rise old) {
        if (drift.effect() == null) {
            return old.seenFrom(commit, renames).match().equals(drift.match())
                    && old.finding().after() > drift.before();
        }
        Measurement at = commit;
        for (int back = 0; back < LONGEST_SLOPE && at != null && !at.commit().equals(drift.origin()); back++) {
            if (old.commit().commit().equals(at.parent())) {
                return true;
            }
            at = measurements.get(at.parent());
        }
        return false;
    }

    /**
     * A sampled step that is too small to move the baseline's level at once is measured again by the next commit, and
     * is recognised by the parent already having it. So is a function's drift, which is new only if it has grown.
     */
    private boolean foundBefore(Finding rise, Measurement commit, List<Rise> earlier) {
        Double low = commit.changes().lows().get(rise.tracked().id());
        boolean measuredAgain = rise.drift()
                ? rise.effect() == null
                : commit.changes().estimated() && low != null && rise.standsAt(low);
        return measuredAgain
                && earlier.stream()
                        .flatMap(old -> old.seenFrom(commit, renames).withCallees())
                        .anyMatch(
                                part -> part.cost().equals(rise.cost()) && rise.after() <= part.after() + rise.least());
    }

    /** Earlier commits' rises that no measured change up to this commit has fixed, the newest first. */
    List<Rise> before(Measurement commit) {
        return unmended(steps.at(commit.parent()).rises(), commit);
    }

    /** How many commits lead to this one. */
    int depth(Measurement commit) {
        return steps.at(commit.parent()).depth();
    }

    private List<Rise> after(List<Rise> rises, Measurement commit) {
        List<Rise> earlier = unmended(rises, commit);
        if (commit.changes().rises().isEmpty()) {
            return earlier;
        }
        List<Rise> own = own(commit, earlier).stream()
                .filter(rise -> rise.finding().kind() != Finding.Kind.ADVISORY)
                .toList();
        return Stream.concat(
                        own.stream(),
                        earlier.stream().filter(old -> own.stream().noneMatch(rise -> old.equals(rise.previous()))))
                .toList();
    }

    private List<Rise> unmended(List<Rise> rises, Measurement commit) {
        Map<String, Double> lows = commit.changes().lows();
        return lows.isEmpty()
                ? rises
                : rises.stream()
                        .filter(rise -> {
                            Finding here = rise.seenFrom(commit, renames);
                            return here.standsAt(
                                    lows.getOrDefault(here.tracked().id(), Double.POSITIVE_INFINITY));
                        })
                        .toList();
    }
}
