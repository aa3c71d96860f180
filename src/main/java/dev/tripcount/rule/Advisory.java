package dev.tripcount.rule;

import dev.tripcount.profile.text.Words;
import org.jspecify.annotations.Nullable;

/** A change in a loop, branch, call site, hint or time that is worth reporting even if no function does more work. */
public record Advisory(Kind kind, String location, @Nullable String functionKey, String message) {
    public enum Kind {
        LOOP,
        BRANCH,
        INDIRECT_CALL,
        HINT,
        TIME;

        public String id() {
            return Words.id(this);
        }
    }
}
