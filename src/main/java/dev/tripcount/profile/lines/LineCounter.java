package dev.tripcount.profile.lines;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.analysis.Footprint;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Sums figures by function, file and line. */
public final class LineCounter {

    private static final int LINE_BYTES = 120;

    private record Key(String function, String file) {}

    /** The lines of one function in one file. */
    public final class Counter {

        private final Map<Integer, LineCost> lines = new HashMap<>();

        private Counter() {}

        /** Line 0 is unknown, and left out. */
        public void add(LineCost cost) {
            if (cost.line() > 0) {
                memory.accept(lines.containsKey(cost.line()) ? 0 : LINE_BYTES);
                lines.merge(cost.line(), cost, LineCost::plus);
            }
        }

        public void count(int line, long count) {
            add(new LineCost(line, UNKNOWN, count, UNKNOWN));
        }
    }

    private final LongConsumer memory;
    private final Map<Key, Counter> counters = new HashMap<>();

    /** @param memory is told of each growth, in bytes */
    public LineCounter(LongConsumer memory) {
        this.memory = memory;
    }

    public Counter in(String function, String file) {
        return counters.computeIfAbsent(new Key(function, file), added -> {
            memory.accept(Footprint.ENTRY + LINE_BYTES);
            return new Counter();
        });
    }

    public void addAll(List<FunctionLines> groups) {
        groups.forEach(group -> group.lines().forEach(in(group.function(), group.file())::add));
    }

    /** By function, and then by file. */
    public List<FunctionLines> build() {
        return counters.entrySet().stream()
                .filter(group -> !group.getValue().lines.isEmpty())
                .map(group -> new FunctionLines(
                        group.getKey().function(),
                        group.getKey().file(),
                        group.getValue().lines.values().stream()
                                .sorted(Comparator.comparingInt(LineCost::line))
                                .toList()))
                .sorted(Comparator.comparing(FunctionLines::function).thenComparing(FunctionLines::file))
                .toList();
    }
}
