package dev.tripcount.source.lines;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A range of consecutive lines on a page.
 *
 * @param from a position in the page's lines
 * @param to just past the last line
 */
record LineRange(int from, int to, boolean folded) {
    private static final int CONTEXT = 4;
    private static final int FEWEST_FOLDED = 8;

    /** A file of up to this many lines is never folded. */
    private static final int SHORT_FILE = 60;

    /** Folds the lines that are far from any line that is not cold. If all lines are cold, nothing is folded. */
    static List<LineRange> of(int size, IntPredicate cold) {
        BitSet open = new BitSet();
        IntStream.range(0, size)
                .filter(cold.negate())
                .forEach(at -> open.set(Math.max(0, at - CONTEXT), Math.min(size, at + CONTEXT + 1)));
        List<LineRange> stretches = new ArrayList<>();
        int done = 0;
        for (int from = open.nextClearBit(0); from < size && size > SHORT_FILE && !open.isEmpty(); ) {
            int to = open.nextSetBit(from) < 0 ? size : open.nextSetBit(from);
            if (to - from >= FEWEST_FOLDED) {
                stretches.add(new LineRange(done, from, false));
                stretches.add(new LineRange(from, to, true));
                done = to;
            }
            from = open.nextClearBit(to);
        }
        stretches.add(new LineRange(done, size, false));
        return stretches.stream()
                .filter(stretch -> stretch.to() > stretch.from())
                .toList();
    }
}
