package dev.tripcount.format;

import static dev.tripcount.profile.Counts.UNKNOWN;

import com.carrotsearch.hppc.IntLongHashMap;
import dev.tripcount.format.columns.PartWriter;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileBuilder;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.stacks.StackBuilder;
import dev.tripcount.profile.stacks.StackCosts;
import dev.tripcount.profile.text.Words;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Gathers stacks for a reader, and gives each function on them its self and total cost. */
public final class SampledStacks {
    private static final int MOST_LABELS_COUNTED = 10_000;
    private static final int LONGEST_LABEL = 120;
    private static final int LABELLED_NODE_BYTES = 32;

    private final ReadContext context;
    private final StackBuilder tree;
    private final Map<String, Symbol> symbols = new HashMap<>();

    public SampledStacks(ReadContext context) {
        this.context = context;
        this.tree = new StackBuilder(context::use);
    }

    /** Such as {@code thread=main}. */
    public static String label(String key, String value) {
        return Words.shortened(key + "=" + value, LONGEST_LABEL).replaceAll("\\p{Cc}", "?");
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

    /** With the tree's own weights, for a file that has one metric and no labels. */
    public Profile profile(Measure measure, long totalSamples) {
        return profile(tree.build(), measure, totalSamples).build();
    }

    /** For a format whose weights are the samples themselves. */
    public Profile samples(String format, @Nullable String metric) {
        return profile(new Measure(format, metric, "samples", Accuracy.SAMPLED, 1), tree.total());
    }

    private ProfileBuilder profile(Stacks stacks, Measure measure, long totalSamples) {
        Header header = Header.of(measure, totalSamples, Set.of(Section.FUNCTIONS, Section.STACKS));
        return Profile.with(header, StackCosts.of(stacks, functions(stacks))).stacks(stacks);
    }

    private List<FunctionCounts> functions(Stacks stacks) {
        return Keyed.summed(stacks.frames().stream()
                .map(Stacks.Frame::function)
                .distinct()
                .map(key ->
                        new FunctionCounts(symbols.getOrDefault(key, Symbol.named(key)), UNKNOWN, 0, 0, Tally.EMPTY))
                .toList());
    }

    /** For one of several metrics that share the tree. */
    public Weights weights() {
        return new Weights();
    }

    private static final class Label {
        final IntLongHashMap nodes = new IntLongHashMap();
        long weight;
        long samples;
    }

    /** The weights of the stacks in one metric: in all, and under each thread or label. */
    public final class Weights {
        private final Map<String, Label> labels = new HashMap<>();
        private long[] byNode = {};
        private long total;
        private long samples;

        private Weights() {}

        /** @param count the samples that the weight stands for */
        public void add(int node, long weight, long count, Collection<String> names) {
            int leaf = tree.leaf(node);
            if (leaf >= byNode.length) {
                context.use(Long.BYTES * (2L * leaf + 1 - byNode.length));
                byNode = Arrays.copyOf(byNode, 2 * leaf + 1);
            }
            total = Counts.add(total, weight);
            samples = Counts.add(samples, count);
            byNode[leaf] += weight;
            for (String name : names) {
                Label label = labels.size() < MOST_LABELS_COUNTED
                        ? labels.computeIfAbsent(name, this::newLabel)
                        : labels.get(name);
                if (label != null) {
                    context.use(label.nodes.addTo(leaf, weight) == weight && weight > 0 ? LABELLED_NODE_BYTES : 0);
                    label.weight += weight;
                    label.samples += count;
                }
            }
        }

        private Label newLabel(String name) {
            context.use(3L * Footprint.ENTRY + name.length());
            return new Label();
        }

        public long total() {
            return total;
        }

        /** @param totalSamples the samples behind some stacks, from their weight and the counts that came with it */
        public Profile profile(Measure measure, LongBinaryOperator totalSamples) {
            Stacks all = tree.build();
            return SampledStacks.this
                    .profile(
                            all.weighed(Arrays.copyOf(byNode, all.size())),
                            measure,
                            totalSamples.applyAsLong(total, samples))
                    .parts(labels.isEmpty() ? Parts.NONE : parts(all, totalSamples))
                    .build();
        }

        private Parts parts(Stacks all, LongBinaryOperator totalSamples) {
            List<FunctionCounts> functions = functions(all);
            int[] owners = all.functionsOfFrames(functions);
            PartWriter writer = new PartWriter(false, 1, bytes -> {});
            for (int node = 0; node < all.size(); node++) {
                Stacks.Frame frame = all.frame(node);
                writer.addKey(
                        frame.inlined() ? PartWriter.Kind.INLINED_FRAME : PartWriter.Kind.FRAME,
                        owners[all.frameIds()[node]],
                        frame.line(),
                        all.parents()[node]);
            }
            labels.entrySet().stream()
                    .sorted(Comparator.comparingLong((Map.Entry<String, Label> it) -> -it.getValue().weight)
                            .thenComparing(Map.Entry::getKey))
                    .limit(Parts.MOST_LABELS)
                    .forEachOrdered(named -> {
                        Label label = named.getValue();
                        Arrays.stream(label.nodes.keys().toArray())
                                .sorted()
                                .filter(node -> label.nodes.get(node) > 0)
                                .forEach(node -> writer.row(node, new long[] {0, label.nodes.get(node)}, 0));
                        writer.endPart(named.getKey(), "", totalSamples.applyAsLong(label.weight, label.samples), 0);
                    });
            return new Parts(writer.tables(functions));
        }
    }
}
