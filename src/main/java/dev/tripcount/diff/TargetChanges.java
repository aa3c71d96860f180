package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.ShapeChange.Kind;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.text.Words;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Classifies how an indirect call site changed between two runs. The site's counts must be known. */
record TargetChanges(Comparison.Side base, Comparison.Side head, Thresholds rules) {
    /** @param key the key of one of the targets that share this normal form */
    private record Target(String key, double share) {}

    static boolean counted(IndirectCall site) {
        boolean counted = known(site.totalCalls());
        for (Tally.Item target : site.targets().items()) {
            counted = counted && known(target.count());
        }
        return counted;
    }

    /** A lost or changed dominant target, or a new target, at a site that has targets in both runs. */
    @Nullable
    ShapeChange harmful(IndirectCall was, IndirectCall now) {
        ShapeChange change = dominantGone(was, now);
        if (change != null || was.targets().hasEveryKeyOf(now.targets())) {
            return change;
        }
        return largestOnlyIn(targets(head, now, true), targets(base, was, true))
                .map(gained -> change(Kind.GAINED_TARGET, was, now, () -> gained(gained)))
                .orElse(null);
    }

    @Nullable
    ShapeChange any(IndirectCall was, IndirectCall now) {
        if (was.totalCalls() == 0 || now.totalCalls() == 0) {
            IndirectCall ran = was.totalCalls() == 0 ? now : was;
            return ran.totalCalls() == 0
                    ? null
                    : ShapeChange.ranInOne(
                            now,
                            true,
                            was.totalCalls() == 0,
                            topShare(ran),
                            () -> Words.count(ran.totalCalls(), "call"));
        }
        if (!dominated(was) && dominated(now)) {
            return change(
                    Kind.GAINED_DOMINANT_TARGET,
                    was,
                    now,
                    () -> "gained a dominant target: the top target took " + Words.percent(topShare(was))
                            + " of the calls, and " + head.profile().targetName(top(now)) + " now takes "
                            + Words.percent(topShare(now)));
        }
        ShapeChange change = dominantGone(was, now);
        return change == null ? mix(was, now) : change;
    }

    private @Nullable ShapeChange dominantGone(IndirectCall was, IndirectCall now) {
        if (!dominated(was)) {
            return null;
        }
        if (!dominated(now)) {
            return change(
                    Kind.LOST_DOMINANT_TARGET,
                    was,
                    now,
                    () -> "lost its dominant target: " + base.profile().targetName(top(was)) + " took "
                            + Words.percent(topShare(was)) + " of the calls, and the top target now takes "
                            + Words.percent(topShare(now)));
        }
        if ((base.renames().isEmpty() && top(was).equals(top(now)))
                || base.targetKey(top(was)).equals(head.targetKey(top(now)))) {
            return null;
        }
        return change(
                Kind.NEW_DOMINANT_TARGET,
                was,
                now,
                () -> "changed its dominant target from " + base.profile().targetName(top(was)) + " to "
                        + head.profile().targetName(top(now)));
    }

    /** Targets that were added or removed, or else the largest change in share among the rest. */
    private @Nullable ShapeChange mix(IndirectCall was, IndirectCall now) {
        // Normal forms are expensive to compute, and most sites have the same keys in both runs.
        boolean renamed = !base.renames().isEmpty()
                || !was.targets().hasEveryKeyOf(now.targets())
                || !now.targets().hasEveryKeyOf(was.targets());
        Map<String, Target> before = targets(base, was, renamed);
        Map<String, Target> after = targets(head, now, renamed);
        if (before.keySet().equals(after.keySet())) {
            return shift(now, before, after);
        }
        Optional<Target> gained = largestOnlyIn(after, before);
        Optional<Target> lost = largestOnlyIn(before, after);
        Kind kind = gained.isPresent() ? Kind.GAINED_TARGET : Kind.LOST_TARGET;
        return change(
                gained.isPresent() && lost.isPresent() ? Kind.REPLACED_TARGET : kind,
                was,
                now,
                () -> Stream.concat(lost.map(this::lost).stream(), gained.map(this::gained).stream())
                        .collect(Collectors.joining(", and ")));
    }

    private @Nullable ShapeChange shift(IndirectCall now, Map<String, Target> before, Map<String, Target> after) {
        return before.entrySet().stream()
                .map(target -> new Matches.Pair<>(target.getValue(), requireNonNull(after.get(target.getKey()))))
                .filter(pair ->
                        BranchChanges.moved(pair.base().share(), pair.head().share(), BranchChanges.LEAST_SHIFT))
                .max(Comparator.comparingDouble(
                        pair -> Math.abs(pair.head().share() - pair.base().share())))
                .map(pair -> ShapeChange.at(
                        now,
                        Kind.SHIFTED,
                        pair.base().share(),
                        pair.head().share(),
                        () -> "shifted: "
                                + head.profile().targetName(pair.head().key()) + " took "
                                + Words.percent(pair.base().share()) + " of the calls, and now "
                                + Words.percent(pair.head().share())))
                .orElse(null);
    }

    /** The targets that were called, by normal form or by key. */
    private static Map<String, Target> targets(Comparison.Side side, IndirectCall site, boolean byNormalForm) {
        Map<String, Target> targets = new TreeMap<>();
        for (Tally.Item item : site.targets().items()) {
            if (item.count() > 0) {
                targets.merge(
                        byNormalForm ? side.targetKey(item.key()) : item.key(),
                        new Target(item.key(), (double) item.count() / (double) site.totalCalls()),
                        (first, second) -> new Target(first.key(), first.share() + second.share()));
            }
        }
        return targets;
    }

    private static Optional<Target> largestOnlyIn(Map<String, Target> these, Map<String, Target> others) {
        return these.entrySet().stream()
                .filter(target -> !others.containsKey(target.getKey()))
                .map(Map.Entry::getValue)
                .max(Comparator.comparingDouble(Target::share));
    }

    private String gained(Target target) {
        return "gained the target " + head.profile().targetName(target.key()) + ", which takes "
                + Words.percent(target.share()) + " of the calls";
    }

    private String lost(Target target) {
        return "lost the target " + base.profile().targetName(target.key()) + ", which took "
                + Words.percent(target.share()) + " of the calls";
    }

    private boolean dominated(IndirectCall site) {
        return topShare(site) > rules.devirtualizeShare();
    }

    /** For a site that ran. Avoids looking up the top target's name, which is slow on a tie. */
    private static double topShare(IndirectCall site) {
        long top = 0;
        for (Tally.Item target : site.targets().items()) {
            top = Math.max(top, target.count());
        }
        return (double) top / (double) site.totalCalls();
    }

    private static String top(IndirectCall site) {
        return requireNonNull(site.mostCommonTarget());
    }

    private static ShapeChange change(Kind kind, IndirectCall was, IndirectCall now, Supplier<String> describer) {
        return ShapeChange.at(now, kind, topShare(was), topShare(now), describer);
    }
}
