package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.Scope;
import dev.tripcount.profile.TestCosts;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;

/** Merges call trees as their tests and threads end, so that only trees still in use are kept whole in memory. */
final class CallTreeMerger {
    private static final int MOST_FRAMES = 200_000;

    private final MethodRegistry registry;
    private final Map<String, TestWork> tests = new TreeMap<>();
    private final Map<Integer, long[]> counts = new HashMap<>();
    private final Set<Scope> counted = Collections.newSetFromMap(new WeakHashMap<>());
    private int frames;
    private boolean closed;

    CallTreeMerger(MethodRegistry registry) {
        this.registry = registry;
    }

    /** Runs on the program's own threads, so it must never throw. */
    synchronized void add(CallTree tree) {
        if (closed) {
            return;
        }
        try {
            String id = tree.scope.id;
            TestWork work = of(id == null ? TestCosts.OUTSIDE : TestNames.of(id));
            work.cases += id != null && counted.add(tree.scope) ? 1 : 0;
            add(tree, CallTree.ROOT, work);
            add(tree, CallTree.OTHER_PATHS, work);
            add(tree, CallTree.APART, of(TestCosts.INITIALISERS));
            if (tree.slots[CallTree.OTHER_PATHS].edges != null) {
                registry.warn(
                        "There were too many call paths to keep. Own costs are whole, but costs with callees are too low.");
            }
        } catch (RuntimeException | VirtualMachineError failure) {
            registry.warn("Some counts were lost: " + failure + ".");
        }
    }

    private void add(CallTree tree, int root, TestWork work) {
        frames -= work.frames.size();
        new TreeSum(registry, tree, work, counts).add(root, frames + work.frames.size() < MOST_FRAMES);
        frames += work.frames.size();
    }

    private TestWork of(String test) {
        return tests.computeIfAbsent(test, added -> new TestWork());
    }

    synchronized void close() {
        closed = true;
        if (Scope.testsOverlapped() && !of(TestCosts.OUTSIDE).methods.isEmpty()) {
            registry.warn(
                    "Tests ran in parallel, so work that they handed to other threads is unattributed. It is under "
                            + TestCosts.OUTSIDE + ", and is not checked for regressions.");
        }
    }

    Map<String, TestWork> tests() {
        return tests;
    }

    Map<Integer, long[]> counts() {
        return counts;
    }

    String name(int method) {
        return requireNonNull(registry.method(method)).symbol().rawName();
    }
}
