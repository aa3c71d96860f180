package dev.tripcount.diff.regression;

import dev.tripcount.profile.text.Words;
import org.jspecify.annotations.Nullable;

/** A change of shape that is worth knowing of, although no function may do more work. */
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
