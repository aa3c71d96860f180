package dev.tripcount.format.callgrind;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Finds where each function of one source file starts. Its first instruction may be from a function that was inlined
 * into it, which Callgrind marks only if that is in another file.
 */
final class StartLines {

    /** Lambdas, and the parts that a compiler splits off, lie within their function. */
    private static final int MOST_NESTED = 2;

    private static final int SHARED = -1;

    /** By line, the only function that ran it. */
    private final NavigableMap<Integer, Integer> owners = new TreeMap<>();

    private final List<int[]> functions;

    /** @param functions each one's lines, in the order of its instructions */
    StartLines(List<int[]> functions) {
        this.functions = functions;
        for (int i = 0; i < functions.size(); i++) {
            for (int line : functions.get(i)) {
                owners.merge(line, i, (one, other) -> SHARED);
            }
        }
    }

    /** The first of its lines that no other functions part from its end. What is inlined is nearly always defined above. */
    int of(int function) {
        int[] lines = functions.get(function);
        int end = Arrays.stream(lines)
                .filter(line -> owners.getOrDefault(line, SHARED) == function)
                .max()
                .orElse(0);
        return Arrays.stream(lines)
                .filter(line -> line >= end || !isApart(line, end, function))
                .findFirst()
                .orElse(0);
    }

    private boolean isApart(int line, int end, int function) {
        int allowed = owners.getOrDefault(line, SHARED) == SHARED ? 0 : MOST_NESTED;
        // No stream, which would first count the whole range.
        Set<Integer> others = new HashSet<>();
        for (int owner : owners.subMap(line, end).values()) {
            if (owner != SHARED && owner != function && others.add(owner) && others.size() > allowed) {
                return true;
            }
        }
        return false;
    }
}
