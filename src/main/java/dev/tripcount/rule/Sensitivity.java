package dev.tripcount.rule;

import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The smallest slowdown that a check of estimates would find 4 times in 5, in the function where that is hardest. */
final class Sensitivity {
    /** Standard errors above the bar. For known noise 0.84 would do, but a function gets noisier as it gets slower. */
    private static final double FOUR_IN_FIVE = 1.6;

    private final Noise noise;
    private final int baselineRuns;
    private final List<Level> levels;

    /** What the measured total alone would show. */
    private final double byTotal;

    Sensitivity(Evidence evidence, RunPair runs) {
        noise = evidence.noise();
        baselineRuns = evidence.runs();
        boolean stacks = runs.hasStacks(evidence);
        Suspects suspects = new Suspects(evidence, runs);
        Stream<Level> present = suspects.all().stream()
                // A large function's slowdown lies in its own work or in a callee, which are among the others.
                .filter(cost ->
                        (evidence.before(Cost.total(cost.key())) <= Suspects.LARGE) == cost.inclusive() || !stacks)
                .filter(cost -> evidence.after(cost) > 0 && evidence.before(cost) >= 0.02)
                // A frame that comes and goes with the JIT has its work in its caller.
                .filter(cost ->
                        Arrays.stream(evidence.history(cost)).allMatch(share -> share > evidence.before(cost) / 4))
                .map(evidence::level);
        // A slowdown can also lie in a function that is new.
        levels = Stream.concat(present, Stream.of(new Level(0, 0, baselineRuns, baselineRuns - 1)))
                .toList();
        Level total = evidence.level(Cost.WHOLE);
        byTotal = total.value() == 0 || evidence.after(Cost.WHOLE) == 0
                ? 1
                : (1 + noise.barOfTotal(total) / total.value()) * Math.exp(noise.errorOfTotal(total)) - 1;
    }

    /** As a fraction of the program; 1 if even that might not show. */
    double smallestVisible() {
        return worst(noise, 1);
    }

    /** States the smallest visible change and, if that is too large, what would reduce it. */
    String note(double wanted) {
        double visible = smallestVisible();
        String seen = visible >= 1
                ? "The smallest change that could have been seen is as large as the program itself."
                : "The smallest change that could have been seen in the noisiest function, 4 times in 5, is an estimated "
                        + Words.percent(visible) + " of the program.";
        if (visible <= wanted) {
            return seen;
        }
        if (!noise.counted() && baselineRuns < 3) {
            return seen + " Measured weights need 3 baseline runs to show their noise.";
        }
        List<String> ways = new ArrayList<>();
        IntStream.rangeClosed(1, 50)
                .filter(repeats -> worst(noise.withRepeats(repeats), 1) <= wanted)
                .findFirst()
                .ifPresent(repeats -> ways.add(Words.count(repeats, "run") + " of this commit in all"));
        IntStream.iterate(2, times -> noise.counted() && times <= 1_000, times -> times + 1 + times / 4)
                .filter(times -> worst(noise.longer(times), times) <= wanted)
                .findFirst()
                .ifPresent(times -> ways.add("runs about " + times + " times as long, on main too"));
        return seen + " To see " + Words.percent(wanted) + " would take "
                + (ways.isEmpty()
                        ? "more runs on main, or a steadier machine: repeats of this commit alone cannot do it"
                        : String.join(", or ", ways))
                + ".";
    }

    private double worst(Noise assumed, int length) {
        return Math.min(
                byTotal,
                levels.stream()
                        .map(it -> new Level(it.value(), it.spread() / Math.sqrt(length), it.runs(), it.freedom()))
                        .mapToDouble(level -> visible(level, assumed))
                        .max()
                        .orElseThrow());
    }

    /** The noise grows with the rise, so this iterates to a fixed point. */
    private static double visible(Level level, Noise noise) {
        double after = level.value();
        for (int round = 0; round < 8 && after < 1; round++) {
            after = level.value() + noise.bar(level, after) + FOUR_IN_FIVE * noise.error(level, after);
        }
        return after >= 1 ? 1 : Math.min(1, (after - level.value()) / (1 - after));
    }
}
