package dev.tripcount.collector.agent.instrument;

import dev.tripcount.profile.Symbol;
import java.util.List;

/** What an instrumented method's counters stand for. Places are numbered within the method, so edits elsewhere move none. */
public record MethodPlan(
        Symbol symbol,
        int counters,
        int callCounter,
        List<BasicBlock> blocks,
        List<Condition> conditions,
        List<Integer> loopLines,
        List<Call> calls,
        int virtualSites) {

    /** @param lines the source line of each of its instructions */
    public record BasicBlock(int counter, int[] lines) {

        public int instructions() {
            return lines.length;
        }

        public int line() {
            return lines[0];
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
