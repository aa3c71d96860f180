package dev.tripcount.format;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gathers the counts of a coverage tool whose weight is what ran, times how often. */
public final class CountedCode {

    /** One function. Its calls are unknown until some are added. */
    public static final class Counted {
        private final Symbol symbol;
        private final String key;
        private final Map<Integer, LineCost> lines = new HashMap<>();
        private long calls = UNKNOWN;
        private long cost;

        private Counted(Symbol symbol) {
            this.symbol = symbol;
            this.key = symbol.key();
        }

        public void called(long times) {
            calls = known(calls) ? Counts.addKnown(calls, times) : times;
        }

        /** Adds some statements, or other units, that each ran so often. A line's count is its busiest part's. Line 0 is unknown. */
        public void ran(int line, long count, int size) {
            if (size > 0 && count > Long.MAX_VALUE / size) {
                throw new ProfileException("A block's size times its count does not fit in 63 bits.");
            }
            long weight = known(count) ? count * size : count;
            cost = Counts.addKnown(cost, weight);
            if (line > 0 && known(count)) {
                lines.merge(
                        line,
                        new LineCost(line, weight, count, UNKNOWN),
                        (old, more) -> new LineCost(
                                line, Counts.add(old.selfCost(), weight), Math.max(old.count(), count), UNKNOWN));
            }
        }

        public String at(String position) {
            return key + ":" + position;
        }
    }

    private final Map<Symbol, Counted> functions = new HashMap<>();
    private final Map<String, Branch> branches = new HashMap<>();
    private final Map<String, Loop> loops = new HashMap<>();
    private final Map<String, Block> blocks = new HashMap<>();

    public Counted function(Symbol symbol) {
        return functions.computeIfAbsent(symbol, Counted::new);
    }

    public void add(Branch branch) {
        branches.merge(branch.location(), branch, Branch::plus);
    }

    public void add(Loop loop) {
        loops.merge(loop.location(), loop, Loop::plus);
    }

    public void add(Block block) {
        blocks.merge(block.location(), block, Block::plus);
    }

    /** Adds another run of the same code. */
    public void add(CountedCode other) {
        other.functions.forEach((symbol, more) -> {
            Counted sum = function(symbol);
            sum.called(more.calls);
            sum.cost = Counts.add(sum.cost, more.cost);
            more.lines.forEach((line, cost) -> sum.lines.merge(line, cost, LineCost::plus));
        });
        other.branches.values().forEach(this::add);
        other.loops.values().forEach(this::add);
        other.blocks.values().forEach(this::add);
    }

    /** With its sites, which count towards the limits. */
    public Profile profile(Header header, ReadContext context) {
        functions.values().forEach(function -> context.entry(function.key));
        Stream.of(branches, loops, blocks).forEach(sites -> sites.keySet().forEach(context::entry));
        return withoutSites(header)
                .copy()
                .branches(List.copyOf(branches.values()))
                .loops(List.copyOf(loops.values()))
                .blocks(List.copyOf(blocks.values()))
                .build();
    }

    public Profile withoutSites(Header header) {
        return Profile.with(
                        header,
                        functions.values().stream()
                                .map(it ->
                                        new FunctionCounts(it.key, it.symbol, it.calls, it.cost, UNKNOWN, Tally.EMPTY))
                                .toList())
                .lines(functions.values().stream()
                        .filter(it -> !it.lines.isEmpty() && it.symbol.file() != null)
                        .map(it -> new FunctionLines(
                                it.key,
                                requireNonNull(it.symbol.file()),
                                List.copyOf(new TreeMap<>(it.lines).values())))
                        .toList())
                .build();
    }
}
