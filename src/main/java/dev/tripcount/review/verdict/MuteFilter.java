package dev.tripcount.review.verdict;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.Identity;
import dev.tripcount.review.Finding;
import dev.tripcount.review.Mute;
import dev.tripcount.review.measurement.Changes;
import dev.tripcount.review.measurement.Measurement;
import dev.tripcount.rule.Effect;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies mutes to a rise. A mute covers its own functions, and not their callers or callees. */
final class MuteFilter {
    private static final double MOST_OF_IT = 0.75;

    private final List<Mute> mutes;
    private final Collection<Measurement> measurements;
    private final Renames renames;
    private final Map<String, Optional<String>> mainTips = new HashMap<>();

    MuteFilter(List<Mute> mutes, Collection<Measurement> measurements, Renames renames) {
        this.mutes = mutes;
        this.measurements = measurements;
        this.renames = renames;
    }

    /** The rise, then the callees that are muted while the rise is not, or the other way round. */
    List<Rise> split(Rise rise) {
        if (mutes.isEmpty()) {
            return List.of(rise);
        }
        Finding top = rise.finding();
        Effect effect = top.effect();
        Predicate<Finding> hidden = it -> hides(it, rise.commit());
        boolean muted = hidden.test(top)
                || (top.kind() == Finding.Kind.FUNCTION
                        && top.callees().stream().anyMatch(it -> it.context() && holds(it, top) && hidden.test(it)));
        Map<Boolean, List<Finding>> apart = top.callees().stream()
                .collect(Collectors.partitioningBy(
                        it -> hidden.test(it) != muted && (!it.context() || (!muted && effect != null))));
        List<Finding> others = requireNonNull(apart.get(true));
        List<Finding> under = requireNonNull(apart.get(false));
        if (muted && effect != null && !others.isEmpty()) {
            // What is left of one cause is still one finding.
            double taken = Math.min(
                    effect.added(),
                    Math.max(0, effect.own()) + added(under.stream().filter(it -> !it.context())));
            return List.of(
                    rise.part(top.above(under, taken), true),
                    rise.part(others.get(0).above(others.subList(1, others.size()), effect.added() - taken), false));
        }
        return Stream.concat(
                        Stream.of(rise.part(top.above(under, top.added() - added(others.stream())), muted)),
                        others.stream().map(callee -> rise.part(callee, !muted)))
                .toList();
    }

    private static double added(Stream<Finding> callees) {
        return callees.mapToDouble(Finding::added).sum();
    }

    /** A rise that lies mostly in a muted library frame is muted, although it names that frame's caller. */
    private static boolean holds(Finding callee, Finding rise) {
        return callee.share() >= MOST_OF_IT * rise.share();
    }

    private boolean hides(Finding finding, Measurement commit) {
        String name = finding.function();
        Changes.Owner owner =
                finding.functionKey() == null ? null : commit.changes().owners().get(finding.functionKey());
        return name != null
                && mutes.stream()
                        .anyMatch(mute -> hides(mute, name, finding.match(), commit)
                                || (owner != null && hides(mute, owner.name(), owner.match(), commit)));
    }

    private boolean hides(Mute mute, String name, @Nullable String key, Measurement commit) {
        if (key == null) {
            return mute.hides(name, null);
        }
        boolean picked = renames.knows(mute.commit());
        String then = renames.between(commit.commit(), picked ? mute.commit() : mainTipAt(mute))
                .apply(key);
        // Unless the mute was made in a known commit, it may also mean the function that has the name now.
        return then.equals(key)
                ? mute.hides(name, key)
                : mute.hides(Identity.nameIn(then), then) || (!picked && mute.hides(name, key));
    }

    private @Nullable String mainTipAt(Mute mute) {
        return mainTips.computeIfAbsent(
                        mute.id(),
                        id -> measurements.stream()
                                .filter(it -> it.onMain() && !it.committedAt().isAfter(mute.createdAt()))
                                .max(Comparator.comparing(Measurement::committedAt)
                                        .thenComparing(Measurement::commit))
                                .map(Measurement::commit))
                .orElse(null);
    }
}
