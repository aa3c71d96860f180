package dev.tripcount.profile;

import dev.tripcount.profile.stacks.StackBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Call stacks as a tree in arrays, so that no depth of recursion needs recursion to walk. A node's parent comes before it.
 *
 * @param parents for each node; {@link #ROOT} for an outermost one
 * @param frameIds for each node, its position in {@code frames}
 * @param weights for each node, the weight of the stack that ends there
 */
public record Stacks(List<Frame> frames, int[] parents, int[] frameIds, long[] weights) {
    public static final int ROOT = -1;
    public static final Stacks NONE = new Stacks(List.of(), new int[0], new int[0], new long[0]);

    /** The function under which samples without a stack are kept, so that totals stay right. */
    public static final String NO_STACK = "(no stack)";

    /**
     * @param function its key
     * @param line where it was executing; 0 if unknown
     * @param inlined whether it was compiled into its caller
     */
    public record Frame(String function, int line, boolean inlined) {}

    public interface Visitor {
        void enter(int node);

        void leave(int node);
    }

    public int size() {
        return parents.length;
    }

    /** How many different stacks were seen. */
    public int distinct() {
        return (int) Arrays.stream(weights).filter(weight -> weight > 0).count();
    }

    public Frame frame(int node) {
        return frames.get(frameIds[node]);
    }

    /** The nodes from one up to the outermost. */
    public IntStream upFrom(int node) {
        return IntStream.iterate(node, at -> at != ROOT, at -> parents[at]);
    }

    /** For each node, the weight of all the stacks that pass through it. */
    public long[] totals() {
        long[] totals = weights.clone();
        for (int node = size() - 1; node >= 0; node--) {
            if (parents[node] != ROOT) {
                totals[parents[node]] = Counts.add(totals[parents[node]], totals[node]);
            }
        }
        return totals;
    }

    /** For each frame, the position of its function in a list sorted by key. */
    public int[] functionsOfFrames(List<FunctionCounts> functions) {
        return frames.stream()
                .mapToInt(frame -> Keyed.indexOf(functions, frame.function()))
                .toArray();
    }

    /** Each node's children, as linked lists. */
    public record Children(int[] first, int[] next) {
        public static final int END = -1;

        public int firstOf(int parent) {
            return first[parent + 1];
        }
    }

    public Children children() {
        int[] first = new int[size() + 1];
        int[] next = new int[size()];
        Arrays.fill(first, Children.END);
        for (int node = size() - 1; node >= 0; node--) {
            next[node] = first[parents[node] + 1];
            first[parents[node] + 1] = node;
        }
        return new Children(first, next);
    }

    /** Visits the tree depth first. */
    public void walk(Visitor visitor) {
        Children children = children();
        int parent = ROOT;
        int node = children.firstOf(ROOT);
        while (node != Children.END || parent != ROOT) {
            if (node == Children.END) {
                visitor.leave(parent);
                node = children.next()[parent];
                parent = parents[parent];
            } else {
                visitor.enter(node);
                parent = node;
                node = children.firstOf(node);
            }
        }
    }

    /** The same tree with other weights, and only the nodes and frames that lead to any. */
    public Stacks weighed(long[] others) {
        long[] totals = new Stacks(frames, parents, frameIds, others).totals();
        int[] kept = IntStream.range(0, size()).filter(node -> totals[node] > 0).toArray();
        int[] newNodes = new int[size()];
        int[] newFrames = new int[frames.size()];
        List<Frame> used = new ArrayList<>();
        int[] keptParents = new int[kept.length];
        int[] keptFrames = new int[kept.length];
        for (int i = 0; i < kept.length; i++) {
            int node = kept[i];
            if (newFrames[frameIds[node]] == 0) {
                used.add(frame(node));
                newFrames[frameIds[node]] = used.size();
            }
            newNodes[node] = i;
            keptParents[i] = parents[node] == ROOT ? ROOT : newNodes[parents[node]];
            keptFrames[i] = newFrames[frameIds[node]] - 1;
        }
        return new Stacks(
                used,
                keptParents,
                keptFrames,
                Arrays.stream(kept).mapToLong(node -> others[node]).toArray());
    }

    public Stacks plus(Stacks other) {
        StackBuilder sum = new StackBuilder(bytes -> {});
        sum.addAll(this, UnaryOperator.identity());
        sum.addAll(other, UnaryOperator.identity());
        return sum.build();
    }

    /** The same stacks with other frames. Those that become equal are joined. */
    public Stacks map(UnaryOperator<Frame> change) {
        StackBuilder mapped = new StackBuilder(bytes -> {});
        mapped.addAll(this, change);
        return mapped.build();
    }

    /** Without lines or inlining, so that each path of functions is one node. */
    public Stacks byFunction() {
        return frames.stream().allMatch(frame -> frame.line() == 0 && !frame.inlined())
                ? this
                : map(frame -> new Frame(frame.function(), 0, false));
    }
}
