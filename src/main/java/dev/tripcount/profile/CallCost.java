package dev.tripcount.profile;

/** What a callee and its own callees cost under one caller, in a format that says so without stacks. Both are keys; for a call into a library, the location of the call and the name of what it calls. */
public record CallCost(String key, long cost) implements Keyed<CallCost> {
    private static final char BETWEEN = '\n';

    public static CallCost of(String caller, String callee, long cost) {
        return new CallCost(key(caller, callee), cost);
    }

    public static String key(String caller, String callee) {
        return caller + BETWEEN + callee;
    }

    public String caller() {
        return key.substring(0, key.indexOf(BETWEEN));
    }

    public String callee() {
        return key.substring(key.indexOf(BETWEEN) + 1);
    }

    @Override
    public CallCost plus(CallCost other) {
        return new CallCost(key, Counts.add(cost, other.cost));
    }
}
