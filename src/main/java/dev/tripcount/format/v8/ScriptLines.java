package dev.tripcount.format.v8;

import dev.tripcount.format.sourcemap.SourceMap;
import dev.tripcount.format.sourcemap.SourceMap.Original;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns the offsets of one script into the lines that were written. */
final class ScriptLines {

    private final String url;
    private final long[] starts;
    private final @Nullable SourceMap map;

    /** @param lengths of its lines, without their breaks; none if they are unknown, and then the map is of no use */
    ScriptLines(String url, int[] lengths, @Nullable SourceMap map) {
        this.url = url;
        this.map = lengths.length == 0 || map == null || map.isEmpty() ? null : map;
        this.starts = new long[lengths.length];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + lengths[i - 1] + 1;
        }
    }

    static int[] lengths(String text) {
        return Arrays.stream(text.split("[\n\u2028\u2029]", -1))
                .mapToInt(String::length)
                .toArray();
    }

    boolean areKnown() {
        return starts.length > 0;
    }

    /** Where a range begins, with line 0 if that is unknown. Null for code that a compiler made up. */
    @Nullable
    Original startOf(long start, long end) {
        if (map != null) {
            return map.firstIn(position(start), position(end), url);
        }
        // What follows a block starts at its line's end.
        return new Original(url, areKnown() ? line(Math.min(start + 1, Math.max(start, end - 1))) + 1 : 0);
    }

    @Nullable
    Original at(long offset) {
        if (map != null) {
            int line = line(offset);
            return map.at(line, offset - starts[line], url);
        }
        return new Original(url, areKnown() ? line(offset) + 1 : 0);
    }

    private int line(long offset) {
        int found = Arrays.binarySearch(starts, offset);
        return found >= 0 ? found : -found - 2;
    }

    private long position(long offset) {
        int line = line(offset);
        return SourceMap.position(line, offset - starts[line]);
    }
}
