package dev.tripcount.review.cause;

import org.jspecify.annotations.Nullable;

/**
 * A line of a finding's function, or of a caller that explains it, that rose or was changed. Its values are in the
 * finding's terms: per unit of work in an exact series, and otherwise shares of the run.
 *
 * @param path in the sources; failing that, as the profile names it
 * @param line the line number in the head
 * @param before null unless both runs have sources
 * @param changed whether the commit touched it; null unless both runs have sources
 */
public record FindingLine(
        String path,
        int line,
        @Nullable Number before,
        @Nullable Number after,
        @Nullable Boolean changed) {
    public String address() {
        return path + ":" + line;
    }
}
