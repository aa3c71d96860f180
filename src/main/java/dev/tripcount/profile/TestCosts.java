package dev.tripcount.profile;

/**
 * What one test, or one marked region, cost in each function.
 *
 * @param key its name
 * @param signature of the calls that the test's own code made, by which a renamed test is known; "0" if it made none
 */
public record TestCosts(String key, String signature, Tally selfCosts) implements Keyed<TestCosts> {
    public static final String OUTSIDE = "(outside tests)";
    public static final String INITIALISERS = "(static initialisers)";

    @Override
    public TestCosts plus(TestCosts other) {
        return new TestCosts(key, signature, selfCosts.plus(other.selfCosts));
    }
}
