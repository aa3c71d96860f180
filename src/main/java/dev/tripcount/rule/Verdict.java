package dev.tripcount.rule;

import dev.tripcount.profile.text.Words;
import java.util.Collection;
import java.util.stream.Stream;

/** The outcome of a run's check. */
public enum Verdict {
    PASS("good"),
    REGRESSED("bad"),
    INCONCLUSIVE("warn"),
    NO_BASELINE(""),
    INCOMPLETE("warn"),

    /** Its facts have changed since it was last measured, or it has not been measured yet. */
    PENDING("warn");

    private final String tone;

    Verdict(String tone) {
        this.tone = tone;
    }

    /** The verdict of a run that is not checked: a merged run or one from production, or else one that lacks a shard. */
    public static Verdict unjudged(boolean apart) {
        return apart ? NO_BASELINE : INCOMPLETE;
    }

    /** The combined verdict of several checks. */
    public static Verdict join(Collection<Verdict> checks) {
        return Stream.of(REGRESSED, PENDING, INCOMPLETE, INCONCLUSIVE, PASS)
                .filter(checks::contains)
                .findFirst()
                .orElse(NO_BASELINE);
    }

    /** The style in which pages show it. */
    public String tone() {
        return tone;
    }

    public String id() {
        return Words.id(this);
    }
}
