package dev.tripcount.profile.stacks;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/** Grows a tree of stacks a frame at a time, from the outermost. */
public final class StackBuilder {
    /** A node in the arrays, which may have just doubled, and perhaps in the table. */
    private static final int NODE_BYTES = 48;

    private final LongConsumer memory;
    private final Map<Stacks.Frame, Integer> ids = new HashMap<>();
    private final List<Stacks.Frame> frames = new ArrayList<>();
    private int[] parents = new int[64];
    private int[] frameIds = new int[64];
    private long[] weights = new long[64];
    /**
     * Open addressing, from a parent and a frame to the node plus one. Most nodes come right after their parent, are
     * found there, and are left out, so that the table stays in the processor's cache.
     */
    private int[] table = new int[128];

    private long total;
    private int inTable;
    private int size;

    /** @param memory is told of each growth, in bytes */
    public StackBuilder(LongConsumer memory) {
        this.memory = memory;
    }

    public int frame(Stacks.Frame frame) {
        return ids.computeIfAbsent(frame, added -> {
            memory.accept(Footprint.ENTRY);
            frames.add(added);
            return frames.size() - 1;
        });
    }

    /** The node for a frame under a parent, which is made if it is new. */
    public int child(int parent, int frame) {
        int next = parent + 1;
        if (next == size) {
            return append(parent, frame);
        }
        if (parents[next] == parent && frameIds[next] == frame) {
            return next;
        }
        int slot = slot(parent, frame);
        if (table[slot] != 0) {
            return table[slot] - 1;
        }
        int node = append(parent, frame);
        table[slot] = node + 1;
        if (++inTable * 2 > table.length) {
            growTable();
        }
        return node;
    }

    public int frameOf(int node) {
        return frameIds[node];
    }

    private int append(int parent, int frame) {
        memory.accept(NODE_BYTES);
        if (size == parents.length) {
            parents = Arrays.copyOf(parents, size * 2);
            frameIds = Arrays.copyOf(frameIds, size * 2);
            weights = Arrays.copyOf(weights, size * 2);
        }
        parents[size] = parent;
        frameIds[size] = frame;
        return size++;
    }

    private int slot(int parent, int frame) {
        int mask = table.length - 1;
        int slot = (int)
                ((((long) parent << Integer.SIZE | frame) * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
        while (table[slot] != 0 && (parents[table[slot] - 1] != parent || frameIds[table[slot] - 1] != frame)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void growTable() {
        int[] old = table;
        table = new int[old.length * 2];
        for (int entry : old) {
            if (entry != 0) {
                table[slot(parents[entry - 1], frameIds[entry - 1])] = entry;
            }
        }
    }

    /** Adds weight to the stack that ends at a node. */
    public void add(int node, long weight) {
        int leaf = leaf(node);
        weights[leaf] = Counts.add(weights[leaf], weight);
        total = Counts.add(total, weight);
    }

    /** The node that takes the weight of a stack: itself, or {@link Stacks#NO_STACK} for the root. */
    public int leaf(int node) {
        return node == Stacks.ROOT ? child(node, frame(new Stacks.Frame(Stacks.NO_STACK, 0, false))) : node;
    }

    public void addAll(Stacks stacks, UnaryOperator<Stacks.Frame> change) {
        int[] newFrames =
                stacks.frames().stream().map(change).mapToInt(this::frame).toArray();
        int[] newNodes = new int[stacks.size()];
        for (int node = 0; node < newNodes.length; node++) {
            int parent = stacks.parents()[node];
            newNodes[node] =
                    child(parent == Stacks.ROOT ? parent : newNodes[parent], newFrames[stacks.frameIds()[node]]);
            add(newNodes[node], stacks.weights()[node]);
        }
    }

    public long total() {
        return total;
    }

    public Stacks build() {
        return new Stacks(
                List.copyOf(frames),
                Arrays.copyOf(parents, size),
                Arrays.copyOf(frameIds, size),
                Arrays.copyOf(weights, size));
    }
}
