package dev.tripcount.profile.flow;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Which blocks of a graph dominate which, by the iteration of Cooper, Harvey and Kennedy. Block 0 is the entry. */
public final class Dominators {
    private static final int UNREACHED = -1;

    private final List<Integer> postOrder = new ArrayList<>();
    private final int[] finished;
    private final int[] immediate;

    public Dominators(List<List<Integer>> successors) {
        finished = new int[successors.size()];
        immediate = new int[successors.size()];
        Arrays.fill(immediate, UNREACHED);
        immediate[0] = 0;
        List<List<Integer>> predecessors = number(successors);
        boolean changed = true;
        while (changed) {
            changed = false;
            for (int i = postOrder.size() - 2; i >= 0; i--) {
                int block = postOrder.get(i);
                int common = UNREACHED;
                for (int before : predecessors.get(block)) {
                    if (reachable(before)) {
                        common = common == UNREACHED ? before : meet(common, before);
                    }
                }
                changed |= immediate[block] != common;
                immediate[block] = common;
            }
        }
    }

    /** @return each block's predecessors that can be reached */
    private List<List<Integer>> number(List<List<Integer>> successors) {
        List<List<Integer>> predecessors = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(successors.size())
                .toList();
        Deque<Integer> path = new ArrayDeque<>(List.of(0));
        Deque<Iterator<Integer>> rest =
                new ArrayDeque<>(List.of(successors.get(0).iterator()));
        while (!path.isEmpty()) {
            if (rest.element().hasNext()) {
                int next = rest.element().next();
                predecessors.get(next).add(path.element());
                if (next != 0 && predecessors.get(next).size() == 1) {
                    path.push(next);
                    rest.push(successors.get(next).iterator());
                }
            } else {
                rest.pop();
                finished[path.element()] = postOrder.size();
                postOrder.add(path.pop());
            }
        }
        return predecessors;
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

    public boolean reachable(int block) {
        return immediate[block] != UNREACHED;
    }

    public boolean dominates(int above, int below) {
        if (!reachable(above) || !reachable(below)) {
            return false;
        }
        int at = below;
        while (finished[at] < finished[above]) {
            at = immediate[at];
        }
        return at == above;
    }
}
