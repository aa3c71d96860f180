package dev.tripcount.collector.agent.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** Immediate dominators, by the iteration of Cooper, Harvey and Kennedy. */
final class Dominators {
    private final List<FlowBlock> postOrder = new ArrayList<>();
    private final int[] finished;
    private final int[] immediate;

    Dominators(List<FlowBlock> blocks) {
        finished = new int[blocks.size()];
        immediate = new int[blocks.size()];
        Arrays.fill(immediate, -1);
        immediate[0] = 0;
        number(blocks.get(0), blocks.size());
    }

    private void number(FlowBlock entry, int size) {
        boolean[] seen = new boolean[size];
        Deque<FlowBlock> path = new ArrayDeque<>(List.of(entry));
        Deque<Iterator<FlowBlock>> rest = new ArrayDeque<>(List.of(entry.next().iterator()));
        seen[entry.index] = true;
        while (!path.isEmpty()) {
            if (rest.element().hasNext()) {
                FlowBlock next = rest.element().next();
                if (!seen[next.index]) {
                    seen[next.index] = true;
                    path.push(next);
                    rest.push(next.next().iterator());
                }
            } else {
                rest.pop();
                finished[path.element().index] = postOrder.size();
                postOrder.add(path.pop());
            }
        }
    }

    int[] immediate() {
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int i = postOrder.size() - 2; i >= 0; i--) {
                FlowBlock block = postOrder.get(i);
                int common = -1;
                for (FlowBlock before : block.predecessors) {
                    if (immediate[before.index] >= 0) {
                        common = common < 0 ? before.index : meet(common, before.index);
                    }
                }
                changed |= immediate[block.index] != common;
                immediate[block.index] = common;
            }
        }
        return immediate;
    }

    private int meet(int first, int second) {
        int left = first;
        int right = second;
        while (left != right) {
            if (finished[left] < finished[right]) {
                left = immediate[left];
            } else {
                right = immediate[right];
            }
        }
        return left;
    }
}
