package dev.tripcount.diff;

import dev.tripcount.diff.ShapeChange.Kind;
import dev.tripcount.profile.Bias;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.text.Words;
import org.jspecify.annotations.Nullable;

/** Classifies how a branch changed between two runs. The branch's counts must be known. */
record BranchChanges(Thresholds rules, Measure measure) {
    /** The smallest change in share that is reported on its own, for branches and for a call site's targets. */
    static final double LEAST_SHIFT = 0.05;

    /** A change this small is reported only if it doubles or halves the share of the rarer direction. */
    private static final double LEAST_SHIFT_OF_RARE = 0.01;

    /** A flip or a lost bias, in a branch that ran in both runs. */
    @Nullable
    ShapeChange harmful(Branch was, Branch now, double flipDistance) {
        if ((taken(was) - 0.5) * (taken(now) - 0.5) < 0 && moved(taken(was), taken(now), flipDistance)) {
            return change(Kind.FLIPPED, "flipped", was, now);
        }
        return predictable(was) && !predictable(now)
                ? change(Kind.LOST_BIAS, "is no longer predictable", was, now)
                : null;
    }

    @Nullable
    ShapeChange any(Branch was, Branch now) {
        if (was.weight() == 0 || now.weight() == 0) {
            return ranInOne(now, true, was.weight() == 0 ? now : was, was.weight() == 0);
        }
        ShapeChange harmful = harmful(was, now, LEAST_SHIFT);
        if (harmful != null) {
            return harmful;
        }
        if (!predictable(was) && predictable(now)) {
            return change(Kind.GAINED_BIAS, "is now predictable", was, now);
        }
        boolean rareWayDoubled = Math.max(rarer(was), rarer(now)) >= 2 * Math.min(rarer(was), rarer(now));
        return moved(taken(was), taken(now), rareWayDoubled ? LEAST_SHIFT_OF_RARE : LEAST_SHIFT)
                ? change(Kind.SHIFTED, "shifted", was, now)
                : null;
    }

    /** For a branch that only one run lists, since collectors omit those that never ran. */
    @Nullable
    ShapeChange alone(Branch branch, boolean inHead) {
        return ranInOne(branch, inHead, branch, inHead);
    }

    private @Nullable ShapeChange ranInOne(Branch place, boolean inHead, Branch ran, boolean started) {
        return ran.weight() == 0
                ? null
                : ShapeChange.ranInOne(
                        place,
                        inHead,
                        started,
                        taken(ran),
                        () -> Words.count(ran.weight(), "time") + ", "
                                + Bias.of(measure, ran).inWords());
    }

    /** Allows for rounding, since 0.3 − 0.25 is less than 0.05 in floating point. */
    static boolean moved(double before, double after, double least) {
        return Math.abs(FunctionDiff.difference(before, after)) >= least - 1e-12;
    }

    private boolean predictable(Branch branch) {
        return Boolean.TRUE.equals(rules.predictable(branch));
    }

    private static double taken(Branch branch) {
        return (double) branch.taken() / (double) branch.weight();
    }

    private static double rarer(Branch branch) {
        return (double) Math.min(branch.taken(), branch.notTaken()) / (double) branch.weight();
    }

    private ShapeChange change(Kind kind, String what, Branch was, Branch now) {
        return ShapeChange.at(
                now,
                kind,
                taken(was),
                taken(now),
                () -> what + ": " + Bias.Way.of(measure, now).clause() + " " + Words.percent(taken(now))
                        + " of the time, was " + Words.percent(taken(was)));
    }
}
