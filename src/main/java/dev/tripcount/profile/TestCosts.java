package dev.tripcount.profile;

/**
 * What one test, or one marked region, cost in each function.
 *
 * @param key its name
 * @param signature a hash of the calls that the test's own code made, then perhaps a hyphen and a hash of that code;
 *     "0" if it has neither
 */
public record TestCosts(String key, String signature, Tally selfCosts) implements Keyed<TestCosts> {
    public static final String OUTSIDE = "(outside tests)";
    public static final String INITIALISERS = "(static initialisers)";

    /** As far as both signatures tell. */
    public boolean hasSameCodeAs(TestCosts other) {
        return (signature + "-").startsWith(other.signature + "-") || other.signature.startsWith(signature + "-");
    }

    @Override
    public TestCosts plus(TestCosts other) {
        return new TestCosts(key, signature, selfCosts.plus(other.selfCosts));
    }
}
