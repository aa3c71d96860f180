package dev.tripcount.format;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Counts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Makes blocks of a function's line counts. Adjacent lines that ran equally often are one block, so that wrapping a
 * line, or a comment that the tool counts as one, changes no weight.
 */
public final class LineBlocks {
    private LineBlocks() {}

    /** Only those that ran. */
    public static List<Block> of(String function, SortedMap<Integer, Long> counts, ReadContext context) {
        List<Block> blocks = new ArrayList<>();
        long previous = 0;
        for (Map.Entry<Integer, Long> line : counts.entrySet()) {
            long count = line.getValue();
            if (count > 0 && count != previous) {
                blocks.add(new Block(
                        context.entry(function + ":" + line.getKey()), count, Counts.UNKNOWN, Counts.UNKNOWN));
            }
            previous = count;
        }
        return blocks;
    }
}
