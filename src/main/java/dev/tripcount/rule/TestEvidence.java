package dev.tripcount.rule;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Comparison;
import dev.tripcount.diff.Weights;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.Thresholds;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The costs of the tests that the head shares with its base. An earlier run that lacks one of them, or has other code
 * for it, takes its costs from the run after, so that the history of the sum shows only what the project's code did.
 */
public final class TestEvidence {
    /** One test fails by itself when it rises by this fraction. */
    private static final double FAILS_ALONE = 0.5;

    /** A test that rises by this fraction is worth a mention. */
    public static final double NOTABLE = 0.1;

    private static final int MOST_LISTED = 10;

    /**
     * @param functions positions in the list of keys
     * @param small what it cost in functions that it has no rows for
     */
    private record Costs(int[] functions, long[] costs, long small, Remainder remainder, double work) {
        double total() {
            return (double) (Arrays.stream(costs).sum() + small) / work;
        }
    }

    /** What a run's functions cost beyond the rows of its tests, which is the sum of their small costs. */
    private static final class Remainder {
        final int[] functions;
        final long[] costs;
        long total;

        Remainder(Profile run, int[] keyOfFunction) {
            functions = keyOfFunction;
            costs = run.functions().stream().mapToLong(FunctionCounts::selfCost).toArray();
            total = Arrays.stream(costs).sum();
        }
    }

    private final Comparison.Side head;
    private final CommonTests common;
    private final Map<String, Integer> keys = new LinkedHashMap<>();
    private final Map<String, Costs> oldest = new HashMap<>();
    private final Map<String, Costs> before = new HashMap<>();
    private final Map<String, Costs> after = new HashMap<>();
    private final Map<String, double[]> histories = new TreeMap<>();
    private final Map<String, Double> pooled = new HashMap<>();
    private final Evidence sum;
    private final Deque<Runnable> oldestFirst = new ArrayDeque<>();
    private final int baselineRuns;
    private int repeats;
    private boolean hasSmallCosts;

    public TestEvidence(Comparison.Side head, CommonTests common, int baselineRuns) {
        this.head = head;
        this.common = common;
        this.baselineRuns = baselineRuns;
        this.sum = new Evidence(head.analysis().profile().measure().withSamplingRate(1), baselineRuns);
        common.baseNames().keySet().forEach(test -> histories.put(test, new double[baselineRuns]));
        read(head.analysis().profile(), head.work(), after);
    }

    /** Newest first. */
    public void addBaseline(Profile run, double work) {
        read(run, work, oldest);
        if (oldestFirst.isEmpty()) {
            before.putAll(oldest);
        }
        int column = baselineRuns - 1 - oldestFirst.size();
        oldest.forEach((test, costs) -> requireNonNull(histories.get(test))[column] = costs.total());
        Weights weights = weights(oldest.values(), work, true);
        RunTotals totals = totals(oldest.values(), work);
        oldestFirst.push(() -> sum.addBaseline(totals, weights));
        if (column == 0) {
            oldestFirst.forEach(Runnable::run);
        }
    }

    public void addHead(Profile run, double work) {
        Map<String, Costs> own = new HashMap<>(after);
        read(run, work, own);
        own.forEach((test, costs) -> pooled.merge(test, costs.total(), Double::sum));
        repeats++;
        Weights weights = weights(own.values(), work, true);
        sum.addHead(totals(own.values(), work), weights);
    }

    private void read(Profile run, double work, Map<String, Costs> into) {
        Comparison.Side side = new Comparison.Side(new Analysis(run, Thresholds.DEFAULTS), 1).inKeysOf(head);
        int[] keyOfFunction = IntStream.range(0, run.functions().size())
                .map(i -> keys.computeIfAbsent(side.key(i), added -> keys.size()))
                .toArray();
        IdentityHashMap<List<String>, int[]> functionOfName = new IdentityHashMap<>();
        Remainder remainder = new Remainder(run, keyOfFunction);
        List<Costs> all = run.tests().stream()
                .map(test -> costs(
                        test,
                        functionOfName.computeIfAbsent(test.names(), names -> functions(run, names)),
                        remainder,
                        work))
                .toList();
        List<TestCosts> current = head.analysis().profile().tests();
        common.baseNames().forEach((name, formerly) -> {
            int index = Math.max(Keyed.indexOf(run.tests(), name), Keyed.indexOf(run.tests(), formerly));
            if (index >= 0 && run.tests().get(index).hasSameCodeAs(current.get(Keyed.indexOf(current, name)))) {
                into.put(name, all.get(index));
            }
        });
    }

    /** Each name's position among a run's functions; negative for the small calls. */
    private static int[] functions(Profile run, List<String> names) {
        return names.stream()
                .mapToInt(key -> key.equals(TestCosts.SMALL_CALLS) ? -1 : Keyed.indexOf(run.functions(), key))
                .toArray();
    }

    /** Takes them out of the remainder. */
    private Costs costs(TestCosts test, int[] functionOfName, Remainder remainder, double work) {
        int[] rows = IntStream.range(0, test.costs().length)
                .filter(row -> functionOfName[test.functions()[row]] >= 0)
                .toArray();
        int[] functions = new int[rows.length];
        long[] costs = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            int function = functionOfName[test.functions()[rows[i]]];
            functions[i] = remainder.functions[function];
            costs[i] = test.costs()[rows[i]];
            remainder.costs[function] -= costs[i];
            remainder.total -= costs[i];
        }
        hasSmallCosts |= rows.length < test.costs().length;
        return new Costs(functions, costs, test.total() - Arrays.stream(costs).sum(), remainder, work);
    }

    /** @param spread whether small costs go to the functions in their run's remainder, which is exact for all its tests */
    private Weights weights(Collection<Costs> tests, double work, boolean spread) {
        long[] sums = new long[keys.size()];
        Map<Remainder, Double> small = new HashMap<>();
        for (Costs test : tests) {
            for (int i = 0; i < test.costs().length; i++) {
                sums[test.functions()[i]] += Math.round((double) test.costs()[i] * (work / test.work()));
            }
            if (spread && test.small() > 0) {
                small.merge(test.remainder(), (double) test.small() * (work / test.work()), Double::sum);
            }
        }
        small.forEach((remainder, cost) -> {
            for (int i = 0; i < remainder.costs.length; i++) {
                sums[remainder.functions[i]] += Math.max(
                        0, Math.round((double) remainder.costs[i] * (cost / (double) Math.max(1, remainder.total))));
            }
        });
        String[] sorted = keys.keySet().stream().sorted().toArray(String[]::new);
        return new Weights(
                sorted,
                Stream.of(sorted)
                        .mapToLong(key -> sums[requireNonNull(keys.get(key))])
                        .toArray());
    }

    private static RunTotals totals(Collection<Costs> tests, double work) {
        return new RunTotals(tests.stream().mapToDouble(Costs::total).sum() * work, work, 0, 1);
    }

    /** Whether some tests keep only their larger costs, as in a large suite. */
    boolean hasSmallCosts() {
        return hasSmallCosts;
    }

    CommonTests common() {
        return common;
    }

    public Evidence sum() {
        return sum;
    }

    /** The sum of some tests, in the base and the head. */
    Evidence sum(Collection<String> tests) {
        Evidence some = new Evidence(sum.measure(), 1);
        List<Costs> was = tests.stream().map(before::get).toList();
        List<Costs> now = tests.stream().map(after::get).toList();
        some.addBaseline(totals(was, head.work()), weights(was, head.work(), false));
        some.addHead(totals(now, head.work()), weights(now, head.work(), false));
        return some;
    }

    /** Each test whose cost changed by more than its own noise, the largest change first. */
    List<TestChange> changes() {
        return histories.entrySet().stream()
                .map(test -> new TestChange(
                        test.getKey(),
                        test.getValue()[baselineRuns - 1],
                        pooled.getOrDefault(test.getKey(), 0.0) / repeats,
                        bar(test.getValue())))
                .filter(test -> test.before() != test.after() && Math.abs(test.added()) > requireNonNull(test.noise()))
                .sorted(Comparator.comparingDouble(test -> -Math.abs(test.added())))
                .toList();
    }

    private static double bar(double[] history) {
        return Noise.SIGMAS * Levels.ofCounts(history).newest().spread();
    }

    /** The smallest rise at which a test fails by itself, or the fall that would undo one. */
    double least(TestChange test) {
        return Math.max(
                FAILS_ALONE * Math.min(test.before(), test.after()),
                (double) Quantity.of(sum.measure()).floorInOneTest() / head.work());
    }

    /** The rises and the falls that matter most: first the notable ones, by size. */
    static List<TestChange> listed(List<TestChange> changes) {
        return Stream.of(1, -1)
                .flatMap(sign -> changes.stream()
                        .filter(test -> sign * test.added() > 0)
                        .sorted(Comparator.comparing(test -> !test.isNotable()))
                        .limit(MOST_LISTED))
                .toList();
    }

    /** A test's cost in the head in some functions, of each of which a part counts. */
    double costIn(String test, Map<String, Double> parts) {
        return cost(after, test, positions(parts));
    }

    /** The tests in which some functions rose together, the largest rise first. */
    List<String> showing(Stream<String> functions, Collection<String> among) {
        double[] parts = positions(functions.distinct().collect(Collectors.toMap(key -> key, key -> 1.0)));
        return among.stream()
                .map(test -> new TestChange(test, cost(before, test, parts), cost(after, test, parts), null))
                .filter(test -> test.added() > test.before() / 100)
                .sorted(Comparator.comparingDouble(test -> -test.added()))
                .map(TestChange::name)
                .toList();
    }

    private double[] positions(Map<String, Double> parts) {
        return keys.keySet().stream()
                .mapToDouble(key -> parts.getOrDefault(key, 0.0))
                .toArray();
    }

    private static double cost(Map<String, Costs> run, String test, double[] parts) {
        Costs costs = requireNonNull(run.get(test));
        double sum = 0;
        for (int i = 0; i < costs.costs().length; i++) {
            sum += parts[costs.functions()[i]] * (double) costs.costs()[i];
        }
        return sum / costs.work();
    }

    /** The head's functions that ran in an edited test, and in none that is compared. The test's own file is left out. */
    Stream<FunctionCounts> onlyInEditedTests() {
        return ChangedTests.codeRunBy(head.analysis().profile(), common.edited())
                .filter(function -> sum.after(Cost.self(head.key(function))) == 0);
    }
}
