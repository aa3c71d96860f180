package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.text.Range;
import org.jspecify.annotations.Nullable;

/** The limits of the model's rules, and the rules. A rule gives null where a count that it needs is unknown. */
public record Thresholds(
        long hotCalls,
        long hotCycles,
        long listedCalls,
        double hotSetShare,
        double predictableBias,
        long hotLoopIterations,
        double unrollAverage,
        long unrollMax,
        long hotBlockExecutions,
        double devirtualizeShare,
        double candidateBenefit) {

    public static final Thresholds DEFAULTS = new Thresholds(100, 10_000, 100, 0.9, 0.9, 1_000, 10, 20, 100, 0.8, 50);

    private static final double FULL_BENEFIT = 100;

    public Thresholds {
        Range.atLeast(0, "hot_calls", hotCalls);
        Range.atLeast(0, "hot_cycles", hotCycles);
        Range.atLeast(0, "listed_calls", listedCalls);
        Range.between(0.01, 1, "hot_set_share", hotSetShare);
        Range.between(0.5, 1, "predictable_bias", predictableBias);
        Range.atLeast(0, "hot_loop_iterations", hotLoopIterations);
        Range.atLeast(0, "unroll_average", unrollAverage);
        Range.atLeast(0, "unroll_max", unrollMax);
        Range.atLeast(0, "hot_block_executions", hotBlockExecutions);
        Range.between(0, 1, "devirtualize_share", devirtualizeShare);
        Range.between(0, FULL_BENEFIT, "candidate_benefit", candidateBenefit);
    }

    public @Nullable Boolean hotFunction(long calls, long cycles) {
        return known(calls) ? calls > 0 && (calls > hotCalls || cycles > hotCycles) : null;
    }

    public @Nullable Double inlineBenefit(FunctionCounts function) {
        return inlineBenefit(function.calls());
    }

    public @Nullable Double inlineBenefit(long calls) {
        return known(calls) ? Math.min((double) calls * 0.1, FULL_BENEFIT) : null;
    }

    /** Each side is divided for itself, since 1 − 0.9 is not 0.1 in floating point. */
    public @Nullable Boolean predictable(Branch branch) {
        Double bias = Counts.ratio(Math.max(branch.taken(), branch.notTaken()), branch.weight());
        return bias == null ? null : bias > predictableBias;
    }

    public @Nullable Boolean hot(Loop loop) {
        if (!known(loop.entries()) || !known(loop.iterations())) {
            return null;
        }
        return loop.entries() > 0 && loop.iterations() > hotLoopIterations;
    }

    public @Nullable Double unrollBenefit(Loop loop) {
        Double average = loop.averageIterations();
        if (average == null || !known(loop.maxIterations())) {
            return null;
        }
        return average < unrollAverage && loop.maxIterations() < unrollMax ? Math.min(average * 10, FULL_BENEFIT) : 0.0;
    }

    public @Nullable Boolean hot(Block block) {
        return known(block.executions()) ? block.executions() > hotBlockExecutions : null;
    }

    public @Nullable Double devirtualizationBenefit(IndirectCall site) {
        Double share = site.topShare();
        if (share == null) {
            return null;
        }
        return share > devirtualizeShare ? share * FULL_BENEFIT : 0.0;
    }

    public boolean isCandidate(@Nullable Double benefit) {
        return benefit != null && benefit > candidateBenefit;
    }
}
