package dev.tripcount.commit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;

/** Puts commits in the order of their times, but never one before its ancestor: a rebase gives several the same time. */
final class CommitOrder {
    private record Visit(Commit commit, ListIterator<String> ancestors) {
        static Visit of(Commit commit) {
            return new Visit(
                    commit, commit.ancestors().listIterator(commit.ancestors().size()));
        }
    }

    private CommitOrder() {}

    static List<Commit> oldestFirst(Collection<Commit> commits) {
        Map<String, Commit> waiting = new HashMap<>();
        commits.forEach(commit -> waiting.put(commit.id(), commit));
        List<Commit> ordered = new ArrayList<>();
        Deque<Visit> path = new ArrayDeque<>();
        for (Commit next : commits.stream().sorted(Commit.OLDEST_FIRST).toList()) {
            if (waiting.remove(next.id()) != null) {
                path.push(Visit.of(next));
            }
            while (!path.isEmpty()) {
                if (path.element().ancestors().hasPrevious()) {
                    Commit ancestor = waiting.remove(path.element().ancestors().previous());
                    if (ancestor != null) {
                        path.push(Visit.of(ancestor));
                    }
                } else {
                    ordered.add(path.pop().commit());
                }
            }
        }
        return ordered;
    }
}
