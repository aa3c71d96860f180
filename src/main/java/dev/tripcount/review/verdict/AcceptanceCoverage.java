package dev.tripcount.review.verdict;

import dev.tripcount.diff.Identity;
import dev.tripcount.review.Acceptance;
import dev.tripcount.review.measurement.Measurement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which one commit on main each acceptance covers. */
final class AcceptanceCoverage {
    private static final Comparator<Acceptance> TIGHTEST_FIRST = Comparator.comparingDouble(Acceptance::ceiling)
            .thenComparing(Acceptance::committedAt)
            .thenComparing(acceptance -> acceptance.ref().title());

    private final Map<String, Measurement> measurements;
    private final StandingRises rises;
    private final Renames renames;
    private final Map<String, String> claimed = new HashMap<>();

    AcceptanceCoverage(
            Map<String, Measurement> measurements,
            List<Acceptance> acceptances,
            StandingRises rises,
            MuteFilter muting,
            Renames renames) {
        this.renames = renames;
        this.measurements = measurements;
        this.rises = rises;
        if (acceptances.isEmpty()) {
            return;
        }
        Map<String, List<Acceptance>> byMatch = new HashMap<>();
        acceptances.forEach(acceptance -> stems(acceptance.match(), acceptance.commit())
                .forEach(stem -> byMatch.computeIfAbsent(stem, added -> new ArrayList<>())
                        .add(acceptance)));
        List<Rise> oldestFirst = measurements.values().stream()
                .filter(Measurement::onMain)
                .flatMap(commit -> rises.own(commit).stream())
                .flatMap(rise -> muting.split(rise).stream())
                .filter(candidate -> about(candidate, byMatch).findAny().isPresent())
                .sorted(Comparator.comparing((Rise it) -> it.commit().committedAt())
                        .thenComparingInt(it -> rises.depth(it.commit()))
                        .thenComparing(it -> it.commit().commit()))
                .toList();
        acceptances.forEach(acceptance ->
                follow(acceptance, oldestFirst).ifPresent(origin -> claimed.put(acceptance.id(), origin)));
        oldestFirst.forEach(candidate -> offer(
                candidate,
                about(candidate, byMatch)
                        .filter(it -> candidate.fits(it, renames))
                        .toList()));
    }

    Optional<String> of(Acceptance acceptance) {
        return Optional.ofNullable(claimed.get(acceptance.id()));
    }

    /** A fast pre-filter: the acceptances that may be about this rise. */
    private Stream<Acceptance> about(Rise candidate, Map<String, List<Acceptance>> byMatch) {
        return Stream.of(candidate.top(), candidate.finding().match())
                .flatMap(match -> stems(match, candidate.commit().commit()))
                .flatMap(stem -> byMatch.getOrDefault(stem, List.of()).stream())
                .distinct();
    }

    private Stream<String> stems(String match, @Nullable String commit) {
        return Stream.of(match, renames.toOldest(commit).apply(match))
                .distinct()
                .map(Identity::stem);
    }

    /** An acceptance given on main follows its rise, even if a late or deleted run moves the rise to another commit. */
    private Optional<String> follow(Acceptance acceptance, List<Rise> all) {
        String given = acceptance.mainCommit();
        if (given == null
                || all.stream()
                        .anyMatch(it -> it.isSubjectOf(acceptance, renames)
                                && it.origin().equals(given))) {
            return Optional.ofNullable(given);
        }
        Measurement accepted = measurements.get(given);
        return all.stream()
                .filter(it -> it.isSameStep(acceptance, renames) && it.fits(acceptance, renames))
                .filter(it -> accepted == null ? spans(it.commit(), acceptance) : inherits(accepted, it))
                .map(Rise::origin)
                .findFirst();
    }

    private boolean inherits(Measurement commit, Rise candidate) {
        return rises.before(commit).stream()
                .anyMatch(rise ->
                        rise.top().equals(candidate.top()) && rise.origin().equals(candidate.origin()));
    }

    /** Whether the accepted commit lay between this one and its parent. */
    private boolean spans(Measurement commit, Acceptance acceptance) {
        Measurement parent = measurements.get(commit.parent());
        return !commit.committedAt().isBefore(acceptance.committedAt())
                && (parent == null || !parent.committedAt().isAfter(acceptance.committedAt()));
    }

    /** A finding that nothing covers yet uses up the unused acceptances of one change that rose as far. */
    private void offer(Rise candidate, List<Acceptance> fitting) {
        if (fitting.stream().anyMatch(it -> candidate.origin().equals(claimed.get(it.id())))) {
            return;
        }
        List<Acceptance> unused = fitting.stream()
                .filter(it -> it.mainCommit() == null && !claimed.containsKey(it.id()))
                .filter(it -> candidate.isAsLargeAs(it, renames))
                .filter(it -> it.mayLandAs(
                        candidate.commit().commit(), candidate.commit().committedAt()))
                .toList();
        unused.stream()
                .min(TIGHTEST_FIRST)
                .ifPresent(tightest -> unused.stream()
                        .filter(it -> it.ref().isSameChange(tightest.ref()))
                        .forEach(it -> claimed.put(it.id(), candidate.origin())));
    }
}
