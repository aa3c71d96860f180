package dev.tripcount.profile;

import dev.tripcount.profile.text.Words;

/** The kinds of data that a profile may hold. */
public enum Section {
    FUNCTIONS("function", "functions"),
    BRANCHES("branch", "branches"),
    LOOPS("loop", "loops"),
    BLOCKS("block", "blocks"),
    INDIRECT_CALLS("indirect call site", "indirect call sites"),
    STACKS("stack", "stacks");

    private final String singular;
    private final String plural;

    Section(String singular, String plural) {
        this.singular = singular;
        this.plural = plural;
    }

    public String plural() {
        return plural;
    }

    public String counted(long count) {
        return Words.count(count, singular, plural);
    }
}
