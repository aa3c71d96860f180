package dev.tripcount.rule;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Estimates the whole from shares alone. The functions that kept their proportions are taken to cost what they did,
 * which cancels the machine's speed.
 *
 * @param changed the costs that did not keep their proportion, none within another
 * @param scale the whole's cost as a multiple of what it was
 * @param bar how far the scale would have to be from 1 to be more than noise
 */
record Proportions(List<Cost> changed, double scale, double bar) {
    private static final int MOST_CHANGED = 10;

    /** A slower function and a faster rest give the same shares. The simpler story wins, and then the measured total. */
    static Proportions of(Evidence evidence, Suspects suspects) {
        return Stream.of(find(evidence, suspects, 1), find(evidence, suspects, -1))
                .filter(it -> !it.changed.isEmpty())
                .min(Comparator.comparingDouble(it -> it.changed.size() + Math.pow(it.mismatch(evidence), 2)))
                .orElse(new Proportions(List.of(), 1, 0));
    }

    /** How far the measured total lies below this estimate. From 1, noise does not explain that. */
    double mismatch(Evidence evidence) {
        Level total = evidence.level(Cost.WHOLE);
        return Math.log(scale * total.value() / evidence.after(Cost.WHOLE))
                / (Noise.SIGMAS * evidence.noise().errorOfTotal(total));
    }

    /** Sets aside the clearest change, and looks for the next in what is left. */
    private static Proportions find(Evidence evidence, Suspects suspects, int firstSign) {
        Noise noise = evidence.noise();
        List<Cost> changed = new ArrayList<>();
        double[] history = new double[evidence.runs()];
        double before = 0;
        double after = 0;
        while (changed.size() < MOST_CHANGED) {
            double scale = (1 - before) / (1 - after);
            double leftBefore = 1 - before;
            double leftAfter = 1 - after;
            ToIntFunction<Cost> sign = cost -> evidence.after(cost) * scale > evidence.before(cost) ? 1 : -1;
            Optional<Cost> next = suspects.all().stream()
                    .filter(cost -> !changed.isEmpty() || sign.applyAsInt(cost) == firstSign)
                    .filter(cost ->
                            evidence.before(cost) < leftBefore - 0.01 && evidence.after(cost) < leftAfter - 0.01)
                    .map(cost -> Map.entry(cost, clarity(evidence, noise, cost, scale)))
                    .filter(it -> it.getValue() >= 1)
                    .sorted(Map.Entry.<Cost, Double>comparingByValue().reversed())
                    .map(Map.Entry::getKey)
                    .filter(cost -> changed.stream().noneMatch(other -> suspects.overlap(cost, other)))
                    .filter(cost -> !suspects.restsOnRuntime(cost))
                    .filter(cost -> !suspects.onlyMoved(cost, sign.applyAsInt(cost)))
                    .findFirst();
            if (next.isEmpty()) {
                break;
            }
            changed.add(next.get());
            before += evidence.before(next.get());
            after += evidence.after(next.get());
            double[] more = evidence.history(next.get());
            Arrays.setAll(history, run -> history[run] + more[run]);
        }
        double bar = noise.bar(noise.levels(history).newest(), after);
        return new Proportions(changed, (1 - before) / (1 - after), bar / (1 - after));
    }

    /** A change as a multiple of its bar; 0 if it rests on one repeat, or if the commit before had most of it. */
    private static double clarity(Evidence evidence, Noise noise, Cost cost, double scale) {
        double after = evidence.after(cost) * scale;
        double change = after - evidence.before(cost);
        int sign = change > 0 ? 1 : -1;
        double bar = noise.bar(evidence.level(cost), after);
        boolean repeated = sign * (evidence.afterWithoutOutlier(cost, sign) * scale - evidence.before(cost)) >= bar / 2;
        boolean recent = sign * (after - evidence.lately(cost)) >= bar / 2;
        return repeated && recent ? Math.abs(change) / bar : 0;
    }
}
