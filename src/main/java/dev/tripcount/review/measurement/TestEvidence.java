package dev.tripcount.review.measurement;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.Weights;
import dev.tripcount.diff.regression.Explanation;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import dev.tripcount.review.Finding;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Sums each run's weights over the tests that the head shares with its base. A run that lacks one of those tests takes
 * its costs from the run read before, so that a new test does not cut the history short.
 */
final class TestEvidence {
    private static final int MOST_NAMED = 3;
    private static final Pattern PACKAGE = Pattern.compile("^(?:[a-z]\\w*\\.)++(?=[A-Z])");

    private final Comparison.Side head;
    private final CommonTests common;

    /** By the test's name in the head, and by function in the head's keys. */
    private final Map<String, Map<String, Long>> latest = new HashMap<>();

    TestEvidence(Comparison.Side head, CommonTests common) {
        this.head = head;
        this.common = common;
    }

    Weights add(Profile run) {
        Comparison.Side side = new Comparison.Side(new Analysis(run, Thresholds.DEFAULTS), 1).inKeysOf(head);
        common.baseNames().forEach((name, formerly) -> {
            int index = Math.max(Keyed.indexOf(run.tests(), name), Keyed.indexOf(run.tests(), formerly));
            if (index >= 0) {
                Map<String, Long> costs = new HashMap<>();
                run.tests()
                        .get(index)
                        .selfCosts()
                        .items()
                        .forEach(item -> costs.merge(
                                side.key(requireNonNull(run.function(item.key()))), item.count(), Long::sum));
                latest.put(name, costs);
            }
        });
        Map<String, Long> sum = new TreeMap<>();
        latest.values().forEach(costs -> costs.forEach((function, cost) -> sum.merge(function, cost, Long::sum)));
        return new Weights(
                sum.keySet().toArray(String[]::new),
                sum.values().stream().mapToLong(cost -> cost).toArray());
    }

    /** Each test's total cost in the run that was read last. */
    Map<String, Long> totals() {
        Map<String, Long> totals = new HashMap<>();
        latest.forEach((test, costs) ->
                totals.put(test, costs.values().stream().mapToLong(cost -> cost).sum()));
        return totals;
    }

    /** Names the tests that show a finding. */
    Optional<Explanation> explain(Finding finding, TestEvidence base, String unit) {
        List<String> risen = showing(finding, base);
        String named = risen.stream()
                .limit(MOST_NAMED)
                .map(test -> PACKAGE.matcher(test).replaceFirst("") + " ("
                        + Scale.change((double) base.cost(test, finding), (double) cost(test, finding), unit) + ")")
                .collect(Collectors.joining(", "));
        return risen.stream()
                .findFirst()
                .map(most -> new Explanation(
                        Explanation.Kind.TEST,
                        most,
                        "It shows in " + Words.count(risen.size(), "test")
                                + (risen.size() > MOST_NAMED ? ", most in " : ": ") + named + "."));
    }

    /**
     * The tests in which a finding's function rose, compared with the last run that {@code base} read. Largest rise
     * first.
     */
    List<String> showing(Finding finding, TestEvidence base) {
        ToLongFunction<String> rise = test -> cost(test, finding) - base.cost(test, finding);
        return latest.keySet().stream()
                .filter(test -> (double) rise.applyAsLong(test) > (double) base.cost(test, finding) / 100)
                .sorted(Comparator.comparingLong(rise).reversed().thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    private long cost(String test, Finding finding) {
        Map<String, Long> costs = latest.getOrDefault(test, Map.of());
        return finding.kind() == Finding.Kind.TOTAL
                ? costs.values().stream().mapToLong(cost -> cost).sum()
                : costs.getOrDefault(finding.match(), 0L);
    }
}
