package dev.tripcount.profile;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What one test, or one marked region, cost in each function.
 *
 * @param key its name
 * @param signature a hash of the calls that the test's own code made, then perhaps a hyphen and a hash of that code; "0" if it has neither
 * @param names function keys, in one list that the tests of a file share
 * @param functions positions in the names
 * @param costs the self cost in each of those
 */
public record TestCosts(String key, String signature, List<String> names, int[] functions, long[] costs)
        implements Keyed<TestCosts> {
    public static final String OUTSIDE = "(outside tests)";
    public static final String INITIALISERS = "(static initialisers)";

    /** The exact sum of the tests, in a file whose tests keep only their larger costs. */
    public static final String SUM = "(all tests)";

    /** Stands for the functions, and the paths, that were too light to keep. */
    public static final String SMALL_CALLS = "(small calls)";

    /** A run's warning that starts so is about work that was not counted, and its checks repeat it. */
    public static final String NOT_SEEN = "Not seen: ";

    public static boolean isTest(String part) {
        return !part.equals(OUTSIDE) && !part.equals(INITIALISERS) && !part.equals(SUM);
    }

    public static TestCosts of(String key, String signature, Tally selfCosts) {
        List<Tally.Item> items = selfCosts.items();
        return new TestCosts(
                key,
                signature,
                items.stream().map(Tally.Item::key).toList(),
                IntStream.range(0, items.size()).toArray(),
                items.stream().mapToLong(Tally.Item::count).toArray());
    }

    public Tally selfCosts() {
        return new Tally(IntStream.range(0, costs.length)
                .mapToObj(i -> new Tally.Item(function(i), costs[i]))
                .toList());
    }

    /** The key of the function that has the cost at a position. */
    public String function(int position) {
        return names.get(functions[position]);
    }

    public long total() {
        return Arrays.stream(costs).reduce(0, Counts::add);
    }

    /** Null if it did no work. */
    public @Nullable String heaviestFunction() {
        return IntStream.range(0, costs.length)
                .filter(i -> !function(i).equals(SMALL_CALLS))
                .boxed()
                .min(Comparator.comparingLong((Integer i) -> -costs[i]).thenComparing(this::function))
                .map(this::function)
                .orElse(null);
    }

    /** As far as both signatures tell. */
    public boolean hasSameCodeAs(TestCosts other) {
        return (signature + "-").startsWith(other.signature + "-") || other.signature.startsWith(signature + "-");
    }

    @Override
    public TestCosts plus(TestCosts other) {
        return of(key, signature, selfCosts().plus(other.selfCosts()));
    }
}
