package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.lines.LineCost;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** What an instrumented method's counters stand for. Places are numbered within the method, so edits elsewhere move none. */
public record MethodPlan(
        Symbol symbol,
        int codeBytes,
        int counters,
        int callCounter,
        List<BasicBlock> blocks,
        List<Condition> conditions,
        List<Integer> loopLines,
        List<Call> calls,
        int virtualSites,
        List<Slot> slots,
        boolean inTest) {
    /**
     * A place to which work outside the project is charged.
     *
     * @param callee such as String.matches; empty for an allocation of the method's own
     * @param framework whether it calls the test framework, whose work is left out
     */
    public record Slot(int line, String callee, boolean framework) {}

    /** A line costs its instructions, and ran as often as the busiest of them. Those that never ran have 0. */
    public Collection<LineCost> lines(IntToLongFunction counts) {
        Map<Integer, LineCost> lines = new HashMap<>();
        for (BasicBlock block : blocks) {
            long executions = counts.applyAsLong(block.counter());
            for (int from = 0, to = 1; from < block.instructions(); to++) {
                if (to == block.instructions() || block.lines()[to] != block.lines()[from]) {
                    lines.merge(
                            block.lines()[from],
                            new LineCost(block.lines()[from], executions * (to - from), executions, UNKNOWN),
                            (one, other) -> new LineCost(
                                    one.line(),
                                    one.selfCost() + other.selfCost(),
                                    Math.max(one.count(), other.count()),
                                    UNKNOWN));
                    from = to;
                }
            }
        }
        return lines.values();
    }

    /** @param lines the source line of each of its instructions */
    public record BasicBlock(int counter, int line, int[] lines) {

        public int instructions() {
            return lines.length;
        }
    }

    /** @param countsBothWays whether {@code counter} has the times that it was reached, and not those that it was taken */
    public record Condition(int block, int counter, boolean countsBothWays, int notTakenCounter, int line) {}

    /**
     * @param signature the method's name and descriptor
     * @param index of its cache of receivers if it is virtual, else of its counter
     */
    public record Call(int block, int ordinal, String owner, String signature, boolean virtual, int index, int line) {}
}
