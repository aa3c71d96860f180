package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.agent.instrument.MethodPlan;
import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.Context;
import dev.tripcount.collector.runtime.Edge;
import dev.tripcount.collector.runtime.Slot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Adds one part of a finished call tree to a test's work. No method occurs twice on a path, so totals never
 * double-count.
 */
final class TreeSum {
    /** Stands for the paths that are too light to keep. */
    static final int SMALL_CALLS = -1;

    /** A path, or its line, is kept if it has this share of the tree in some metric. */
    private static final double LEAST_SHARE = 0.005;

    private static final long[] NOTHING = new long[CallTree.METRICS];

    /** @param lines self costs by line */
    private record Summed(int method, Map<Integer, long[]> lines, List<Child> children, long[] total) {}

    private record Child(int line, Summed sum) {}

    private final MethodRegistry registry;
    private final @Nullable Slot[] slots;
    private final TestWork work;
    private final Map<Integer, long[]> counts;

    /** @param counts by method, the sums of its counters over all paths */
    TreeSum(MethodRegistry registry, CallTree tree, TestWork work, Map<Integer, long[]> counts) {
        this.registry = registry;
        this.slots = tree.slots;
        this.work = work;
        this.counts = counts;
    }

    /** @param mayGrow false once there is no room for more paths */
    void add(int rootSlot, boolean mayGrow) {
        List<Summed> outermost = new ArrayList<>();
        long[] total = new long[CallTree.METRICS];
        for (Edge edge = requireNonNull(slots[rootSlot]).edges; edge != null; edge = edge.next) {
            outermost.add(sum(edge.callee));
            add(total, outermost.get(outermost.size() - 1).total());
        }
        for (Summed sum : outermost) {
            keep(-1, sum, mayGrow ? total : null);
        }
    }

    private Summed sum(Context context) {
        MethodPlan plan = requireNonNull(registry.method(context.method));
        long[] counters = context.counts.clone();
        add(counts.computeIfAbsent(context.method, added -> new long[counters.length]), counters);
        int offset = plan.counters() - counters.length;
        Summed sum = new Summed(context.method, new TreeMap<>(), new ArrayList<>(), new long[CallTree.METRICS]);
        plan.lines(counter -> counters[counter - offset]).stream()
                .filter(line -> line.count() > 0)
                .forEach(line -> charge(
                        sum, line.line(), line.count(), plan.inTest() ? NOTHING : new long[] {line.selfCost(), 0, 0}));
        for (int i = 0, at = context.firstSlot; i < plan.slots().size(); i++, at++) {
            Slot slot = at < slots.length ? slots[at] : null;
            if (slot == null) {
                break; // A thread that is still running has added the slot since.
            }
            MethodPlan.Slot place = plan.slots().get(i);
            long[] costs = {slot.cost, slot.bytes, slot.objects};
            if (!plan.inTest() && !place.framework() && (costs[0] | costs[2]) != 0) {
                charge(sum, place.line(), 0, costs);
                if (!place.callee().isEmpty()) {
                    TestWork.add(
                            work.libraryCalls,
                            new TestWork.LibraryCall(context.method, place.line(), place.callee()),
                            0,
                            costs);
                }
            }
            for (Edge edge = slot.edges; edge != null; edge = edge.next) {
                call(plan, sum, place.line(), edge);
            }
        }
        if (!work.methods.containsKey(context.method)) {
            work.code += plan.codeHash();
        }
        TestWork.add(work.methods, context.method, counters[plan.callCounter() - offset], sum.total());
        return sum;
    }

    private void charge(Summed sum, int line, long count, long[] costs) {
        add(sum.lines().computeIfAbsent(line, added -> new long[CallTree.METRICS]), costs);
        add(sum.total(), costs);
        TestWork.add(work.lines, new TestWork.Line(sum.method(), line), count, costs);
    }

    private void call(MethodPlan caller, Summed sum, int line, Edge edge) {
        long[] total = NOTHING;
        if (edge.ownsCallee) {
            Summed callee = sum(edge.callee);
            total = callee.total();
            sum.children().add(new Child(line, callee));
            add(sum.total(), total);
        }
        TestWork.add(work.calls, new TestWork.Call(sum.method(), line, edge.callee.method), edge.calls, total);
        MethodPlan callee = requireNonNull(registry.method(edge.callee.method));
        if (caller.inTest() && !callee.inTest()) {
            work.signature += edge.calls
                    * 0x9E3779B97F4A7C15L
                    * (callee.symbol().rawName().hashCode() | 1L);
        }
    }

    /** @param whole the tree's total; null to keep no path */
    private void keep(int parent, Summed sum, long @Nullable [] whole) {
        if (!isHeavy(sum.total(), whole)) {
            if (!Arrays.equals(sum.total(), NOTHING)) {
                work.frame(parent, SMALL_CALLS, 0, sum.total());
            }
            return;
        }
        sum.lines().forEach((line, costs) -> {
            if (!Arrays.equals(costs, NOTHING)) {
                work.frame(parent, sum.method(), isHeavy(costs, whole) ? line : 0, costs);
            }
        });
        for (Child child : sum.children()) {
            if (!Arrays.equals(child.sum().total(), NOTHING)) {
                keep(
                        work.frame(
                                parent, sum.method(), isHeavy(child.sum().total(), whole) ? child.line() : 0, NOTHING),
                        child.sum(),
                        whole);
            }
        }
    }

    private static boolean isHeavy(long[] costs, long @Nullable [] whole) {
        boolean heavy = false;
        for (int i = 0; whole != null && i < whole.length; i++) {
            heavy |= (double) costs[i] > LEAST_SHARE * (double) whole[i];
        }
        return heavy;
    }

    private static void add(long[] sum, long[] more) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += more[i];
        }
    }
}
