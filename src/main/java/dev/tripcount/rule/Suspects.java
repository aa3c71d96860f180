package dev.tripcount.rule;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The estimated costs that a change to the project could move, and how they lie within each other. */
final class Suspects {
    /** A function with more of the run has little share to gain, so what it calls is looked at too. */
    static final double LARGE = 0.5;

    /** A function with this share of the run leaves too little to be compared with. */
    static final double NEARLY_ALL = 0.9;

    private final Evidence evidence;
    private final RunPair runs;
    private final boolean stacks;
    private final List<Cost> all;
    private final Map<String, Set<String>> below = new HashMap<>();

    Suspects(Evidence evidence, RunPair runs) {
        this.evidence = evidence;
        this.runs = runs;
        this.stacks = runs.hasStacks(evidence);
        this.all = evidence.functions()
                .sorted()
                .flatMap(key -> stacks ? Stream.of(Cost.total(key), Cost.self(key)) : Stream.of(Cost.self(key)))
                .filter(cost -> Math.max(evidence.newest(cost), evidence.after(cost)) >= 0.002)
                .filter(cost -> !stacks || isSuspect(cost))
                .toList();
    }

    /** Library frames come and go with the JIT, so they count only where no caller's share could show them. */
    private boolean isSuspect(Cost cost) {
        String key = cost.key();
        if (!cost.inclusive()) {
            return runs.owns(key) || isLarge(key);
        }
        // What is nearly the whole run may have got faster. That it got slower shows only in the measured total.
        return (evidence.before(cost) < NEARLY_ALL || evidence.after(cost) < evidence.before(cost))
                && (runs.owns(key) || isCalledByLarge(runs.base(), key) || isCalledByLarge(runs.head(), key));
    }

    private boolean isCalledByLarge(CallRelations run, String key) {
        return run.callers(key).entrySet().stream()
                        .mapToDouble(edge -> isLarge(edge.getKey()) ? edge.getValue() : -edge.getValue())
                        .sum()
                > 0;
    }

    private boolean isLarge(String key) {
        Cost total = Cost.total(key);
        return (evidence.newest(total) == 0 ? evidence.after(total) : evidence.before(total)) > LARGE;
    }

    List<Cost> all() {
        return all;
    }

    /**
     * Whether a cost has little but the runtime to be compared with. A garbage collector's share depends on the cores
     * that are idle, so only the measured total can show that such a cost rose, and it must bear out that it fell.
     */
    boolean restsOnRuntime(Cost cost) {
        double before = evidence.before(cost);
        if (!stacks || !evidence.noise().timed() || before <= LARGE) {
            return false;
        }
        double own = evidence.functions()
                .filter(runs::owns)
                .mapToDouble(key -> evidence.newest(Cost.total(key)))
                .max()
                .orElse(1);
        double implied = (1 - before) / (1 - evidence.after(cost));
        double measured = evidence.after(Cost.WHOLE) / evidence.before(Cost.WHOLE);
        return own - evidence.newest(cost) < 1 - own && (implied > 1 || measured > Math.sqrt(implied));
    }

    /** Whether two costs may share samples. */
    boolean overlap(Cost one, Cost other) {
        return one.equals(other) || contains(one, other) || contains(other, one);
    }

    private boolean contains(Cost outer, Cost inner) {
        return outer.inclusive()
                && below.computeIfAbsent(outer.key(), this::reach).contains(inner.key());
    }

    private Set<String> reach(String key) {
        Set<String> found = new HashSet<>(Set.of(key));
        Deque<String> queue = new ArrayDeque<>(found);
        while (!queue.isEmpty()) {
            runs.callees(queue.remove()).stream().filter(found::add).forEach(queue::add);
        }
        return found;
    }

    /** Whether a change of share only moved from or to a neighbour: a caller's or a callee's total does not show it. */
    boolean onlyMoved(Cost cost, int sign) {
        if (!stacks) {
            return false;
        }
        double added = (evidence.after(cost) - evidence.before(cost)) / Math.max(1e-3, 1 - evidence.after(cost));
        CallRelations run = runs.showing(sign);
        Map<String, Double> formerly = runs.showing(-sign).callees(cost.key());
        double byCallees = throughNewFunctions(cost.key(), sign).entrySet().stream()
                .filter(edge -> cost.inclusive() && !formerly.containsKey(edge.getKey()))
                .filter(edge -> edge.getValue() > LARGE || hasRoom(edge.getKey(), sign * edge.getValue()))
                .filter(edge -> hides(edge.getKey(), sign * edge.getValue()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
        boolean moved = byCallees > Math.abs(evidence.after(cost) - evidence.before(cost)) / 2;
        Set<String> seen = new HashSet<>();
        for (String at = cost.key(); !moved && at != null && seen.add(at); at = mainCaller(run, at)) {
            moved = !Cost.total(at).equals(cost) && hasRoom(at, added) && hides(at, added);
        }
        return moved;
    }

    /** A function's callees, with each that only this run has replaced by its own: a wrapper may be several deep. */
    private Map<String, Double> throughNewFunctions(String key, int sign) {
        Map<String, Double> found = new HashMap<>();
        Set<String> seen = new HashSet<>(Set.of(key));
        Deque<String> queue = new ArrayDeque<>(seen);
        while (!queue.isEmpty()) {
            runs.showing(sign).callees(queue.remove()).forEach((callee, share) -> {
                if (runs.showing(-sign).function(callee) != null) {
                    found.merge(callee, share, Double::sum);
                } else if (seen.add(callee)) {
                    queue.add(callee);
                }
            });
        }
        return found;
    }

    /** The caller that most of a function's samples come through. */
    private static @Nullable String mainCaller(CallRelations run, String key) {
        Map<String, Double> callers = run.callers(key);
        double all = callers.values().stream().mapToDouble(share -> share).sum();
        return callers.entrySet().stream()
                .filter(edge -> edge.getValue() > NEARLY_ALL * all)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    /** Whether added work could raise a function's share by enough to tell. */
    private boolean hasRoom(String key, double added) {
        return (1 - evidence.before(Cost.total(key))) / Math.abs(1 + added) > 1 - NEARLY_ALL;
    }

    /** Whether a function's total is clearly short of what it would be, had it gained the added work. */
    private boolean hides(String key, double added) {
        Cost total = Cost.total(key);
        double expected = (evidence.before(total) + added) / (1 + added);
        double shortfall = Math.signum(added) * (expected - evidence.after(total));
        return shortfall > Math.abs(expected - evidence.before(total)) / 2
                && shortfall > 2 * evidence.noise().error(evidence.level(total), expected);
    }
}
