package dev.tripcount.collector.agent.flow;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A natural loop: a header, and the blocks that it dominates and that can reach it again.
 *
 * @param body where a trip begins: after the loop's condition if that comes first, else at the header
 * @param exits the blocks outside the loop that it leads to, by a jump or by an exception
 */
public record NaturalLoop(FlowBlock header, FlowBlock body, Set<FlowBlock> members, Set<FlowBlock> exits) {

    /** In the order of their headers. */
    public static List<NaturalLoop> in(FlowGraph graph) {
        List<NaturalLoop> loops = new ArrayList<>();
        for (FlowBlock header : graph.blocks()) {
            // An exception edge never closes a loop: javac's handler for a synchronized block covers itself.
            List<FlowBlock> latches = header.predecessors.stream()
                    .filter(before -> before.successors.contains(header)
                            && graph.reachable(before)
                            && graph.dominates(header, before))
                    .toList();
            if (!latches.isEmpty()) {
                Set<FlowBlock> members = members(graph, header, latches);
                Set<FlowBlock> exits = members.stream()
                        .flatMap(member -> member.next().stream())
                        .filter(next -> !members.contains(next))
                        .collect(Collectors.toSet());
                loops.add(new NaturalLoop(header, body(graph, header, members, latches), members, exits));
            }
        }
        return loops;
    }

    private static Set<FlowBlock> members(FlowGraph graph, FlowBlock header, List<FlowBlock> latches) {
        Set<FlowBlock> members = new LinkedHashSet<>(List.of(header));
        Deque<FlowBlock> waiting = new ArrayDeque<>(latches);
        while (!waiting.isEmpty()) {
            FlowBlock block = waiting.pop();
            if (graph.reachable(block) && members.add(block)) {
                waiting.addAll(block.predecessors);
            }
        }
        return members;
    }

    /**
     * javac leaves a loop by a conditional jump only from its condition: a break is a goto. So the condition is the
     * blocks of the first statement, up to the last that jumps out. Eclipse's compiler puts the condition after the
     * body instead.
     */
    private static FlowBlock body(FlowGraph graph, FlowBlock header, Set<FlowBlock> members, List<FlowBlock> latches) {
        List<FlowBlock> blocks = graph.blocks();
        Predicate<FlowBlock> beginsEveryTrip =
                block -> latches.stream().allMatch(latch -> graph.dominates(block, latch));
        FlowBlock first = Collections.min(members, Comparator.comparingInt(member -> member.index));
        if (first != header && beginsEveryTrip.test(first)) {
            return first;
        }
        FlowBlock body = header;
        for (int i = header.index;
                i + 1 < blocks.size()
                        && members.contains(blocks.get(i))
                        && (i == header.index || !blocks.get(i).startsStatement);
                i++) {
            FlowBlock test = blocks.get(i);
            FlowBlock next = blocks.get(i + 1);
            if (test.endsInCondition()
                    && !members.contains(test.jumpTarget)
                    && members.contains(next)
                    && beginsEveryTrip.test(next)) {
                body = endsDoWhile(blocks, requireNonNull(test.jumpTarget), header, latches) ? body : next;
            }
        }
        return body;
    }

    /** In {@code do … while (a && b)}, a jumps to just after the test of b, which jumps back. */
    private static boolean endsDoWhile(
            List<FlowBlock> blocks, FlowBlock exit, FlowBlock header, List<FlowBlock> latches) {
        FlowBlock before = exit.index == 0 ? exit : blocks.get(exit.index - 1);
        return latches.contains(before) && before.endsInCondition() && before.jumpTarget == header;
    }
}
