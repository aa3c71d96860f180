package dev.tripcount.collector.agent.instrument;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.lines.LineCost;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/**
 * Describes what an instrumented method's counters mean. Sites are numbered within the method, so edits elsewhere do
 * not move them.
 *
 * @param codeHash 0 unless it is a test's own code
 */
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
        Role role,
        long codeHash) {
    /**
     * A place to which work outside the project is charged.
     *
     * @param callee such as String.matches; empty for the method's own allocations
     * @param framework whether it calls the test framework, whose work is left out
     * @param named whether the callee says what is called, as a method of the JDK or a dynamic call need not
     * @param counter that of its block
     * @param loopLine that of the innermost loop around it; 0 if there is none
     */
    public record Slot(int line, String callee, boolean framework, boolean named, int counter, int loopLine) {}

    /**
     * A line's cost is its executed instructions, and its count is that of the busiest one. Lines that never ran have
     * 0.
     */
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

    /** @param countsBothWays whether {@code counter} counts how often the branch was reached, rather than taken */
    public record Condition(int block, int counter, boolean countsBothWays, int notTakenCounter, int line) {}

    /**
     * @param signature the method's name and descriptor
     * @param index of the call's receiver cache if it is virtual, else of its counter
     */
    public record Call(int block, int ordinal, String owner, String signature, boolean virtual, int index, int line) {}
}
