package dev.tripcount.rule;

/**
 * Identifies a function's self cost or total cost.
 *
 * @param key the function's normal form; empty for the program's total
 * @param inclusive whether the cost includes callees
 */
public record Cost(String key, boolean inclusive) {
    public static final Cost WHOLE = self("");

    public static Cost self(String key) {
        return new Cost(key, false);
    }

    public static Cost total(String key) {
        return new Cost(key, true);
    }

    /** The cost's key in stored maps. */
    public String id() {
        return inclusive ? key + "\ntotal" : key;
    }
}
