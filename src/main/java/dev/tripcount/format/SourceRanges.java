package dev.tripcount.format;

import java.util.Iterator;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the function that a line of one source file is in, for formats whose branches name none. */
public final class SourceRanges {
    private record Range(String key, int end) {}

    /** How far back to look for a function that encloses a line, past nested ones that have ended. */
    private static final int MOST_NESTED = 1_000;

    private final NavigableMap<Integer, Range> byStart = new TreeMap<>();

    /** Of functions that start on one line, such as a template's instances, the first stands. An end of 0 is unknown. */
    public void add(String key, int start, int end) {
        byStart.putIfAbsent(start, new Range(key, end == 0 ? Integer.MAX_VALUE : end));
    }

    public Optional<String> keyAt(int line) {
        Iterator<Range> before =
                byStart.headMap(line, true).descendingMap().values().iterator();
        for (int looked = 0; looked < MOST_NESTED && before.hasNext(); looked++) {
            Range range = before.next();
            if (range.end() >= line) {
                return Optional.of(range.key());
            }
        }
        return Optional.empty();
    }
}
