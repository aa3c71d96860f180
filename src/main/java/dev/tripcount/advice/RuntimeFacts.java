package dev.tripcount.advice;

import dev.tripcount.profile.lines.LineProfile;
import dev.tripcount.profile.location.SourceLine;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Extra data that some runs have besides their counts.
 *
 * @param largeMethods the size in bytes of each method that HotSpot will not inline
 * @param misses by function, the mispredicted branches of each line; null unless the run simulated them
 * @param text of those source lines that are at hand
 */
public record RuntimeFacts(
        Map<String, Integer> largeMethods, @Nullable LineProfile misses, Map<SourceLine, String> text) {
    public static final RuntimeFacts NONE = new RuntimeFacts(Map.of(), null, Map.of());
}
