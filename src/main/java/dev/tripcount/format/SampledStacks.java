package dev.tripcount.format;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.stacks.StackBuilder;
import dev.tripcount.profile.stacks.StackCosts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers stacks for a reader, and gives each function on them its self and total cost. */
public final class SampledStacks {
    private final ReadContext context;
    private final StackBuilder tree;
    private final Map<String, Symbol> symbols = new HashMap<>();

    public SampledStacks(ReadContext context) {
        this.context = context;
        this.tree = new StackBuilder(context::use);
    }

    public int frame(Symbol symbol, int line, boolean inlined) {
        String key = symbol.key();
        if (symbols.putIfAbsent(key, symbol) == null) {
            context.entry(key);
        }
        return tree.frame(new Stacks.Frame(key, Math.max(line, 0), inlined));
    }

    public StackBuilder tree() {
        return tree;
    }

    public Profile profile(Measure measure, long totalSamples) {
        Stacks stacks = tree.build();
        List<FunctionCounts> functions = Keyed.summed(stacks.frames().stream()
                .map(Stacks.Frame::function)
                .distinct()
                .map(key ->
                        new FunctionCounts(symbols.getOrDefault(key, Symbol.named(key)), UNKNOWN, 0, 0, Tally.EMPTY))
                .toList());
        Header header = Header.of(measure, totalSamples, Set.of(Section.FUNCTIONS, Section.STACKS));
        return new Profile(
                header,
                StackCosts.of(stacks, functions),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                stacks,
                List.of(),
                List.of());
    }

    /** For a format whose weights are the samples themselves. */
    public Profile samples(String format, @Nullable String metric) {
        return profile(new Measure(format, metric, "samples", Accuracy.SAMPLED, 1), tree.total());
    }
}
