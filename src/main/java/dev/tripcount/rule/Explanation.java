package dev.tripcount.rule;

/**
 * One reason why a function does more work.
 *
 * @param location in the head run: a site's, or a function's key, a test's name or an SQL statement
 */
public record Explanation(Kind kind, String location, String message) {
    public enum Kind {
        CALLER,
        PER_CALL,
        LOOP,
        BRANCH,
        INDIRECT_CALL,
        LIBRARY_CALL,
        STATEMENT,
        TEST;

        public boolean isSite() {
            return this == LOOP || this == BRANCH || this == INDIRECT_CALL;
        }
    }
}
