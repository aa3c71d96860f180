package dev.tripcount.review.verdict;

import dev.tripcount.review.Finding;
import dev.tripcount.review.measurement.Changes;
import dev.tripcount.review.measurement.Measurement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows each rise along a track's commits, from the commit that introduced it to the one that fixed it. */
final class StandingRises {
    /** @param rises the newest first */
    private record Step(int depth, List<Rise> rises) {}

    private final Renames renames;
    private final AncestorFold<Step> steps;

    StandingRises(Map<String, Measurement> measurements, Renames renames) {
        this.renames = renames;
        this.steps = new AncestorFold<>(
                measurements,
                new Step(0, List.of()),
                (step, commit) -> new Step(step.depth() + 1, after(step.rises(), commit)));
    }

    /** The rises that a commit introduced itself. */
    List<Rise> own(Measurement commit) {
        return own(commit, dependsOnEarlier(commit.changes()) ? before(commit) : List.of());
    }

    private static boolean dependsOnEarlier(Changes changes) {
        return changes.rises().stream().anyMatch(rise -> changes.estimated() || rise.drift());
    }

    private List<Rise> own(Measurement commit, List<Rise> standing) {
        List<Finding> earlier = dependsOnEarlier(commit.changes())
                ? standing.stream().map(rise -> rise.seenFrom(commit, renames)).toList()
                : List.of();
        return commit.changes().rises().stream()
                .filter(rise -> !foundBefore(rise, commit.changes(), earlier))
                .map(rise -> earlier.stream()
                        .filter(old -> rise.drift()
                                && old.drift()
                                && old.match().equals(rise.match())
                                && old.after() > rise.before())
                        .findFirst()
                        .map(rise::continuing)
                        .orElse(rise))
                .map(rise -> new Rise(rise, commit))
                .toList();
    }

    /**
     * Every commit measures a drift again, so a drift is new only if it has grown. The same goes for a sampled step too
     * small to move the baseline level at once, recognised by the parent already having it.
     */
    private static boolean foundBefore(Finding rise, Changes changes, List<Finding> earlier) {
        boolean measuredAgain = rise.drift()
                || (changes.estimated()
                        && rise.standsAt(changes.lows().getOrDefault(rise.cost().id(), rise.before())));
        return measuredAgain
                && earlier.stream()
                        .anyMatch(old -> old.withCallees()
                                .anyMatch(part -> part.cost().equals(rise.cost())
                                        && rise.after() <= part.after() + rise.least()));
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
        return commit.changes().rises().isEmpty()
                ? earlier
                : Stream.concat(
                                own(commit, earlier).stream()
                                        .filter(rise -> rise.finding().kind() != Finding.Kind.ADVISORY),
                                earlier.stream())
                        .toList();
    }

    private List<Rise> unmended(List<Rise> rises, Measurement commit) {
        Map<String, Double> lows = commit.changes().lows();
        return lows.isEmpty()
                ? rises
                : rises.stream()
                        .filter(rise -> {
                            Finding here = rise.seenFrom(commit, renames);
                            return here.standsAt(lows.getOrDefault(here.cost().id(), here.after()));
                        })
                        .toList();
    }
}
