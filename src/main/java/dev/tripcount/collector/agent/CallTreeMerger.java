package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.agent.instrument.Role;
import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.Scope;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.text.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;

/** Merges call trees as their tests and threads end, so that only trees still in use are kept whole in memory. */
final class CallTreeMerger {
    private static final int MOST_FRAMES = 200_000;

    /** Less than this is the housekeeping of a pool or a server. */
    private static final long LEAST_UNSEEN = 50_000;

    private final MethodRegistry registry;
    private final ClassOrigins origins;
    private final Map<String, TestWork> tests = new LinkedHashMap<>();
    private final Map<Integer, long[]> counts = new HashMap<>();
    private final Set<Scope> counted = Collections.newSetFromMap(new WeakHashMap<>());
    private int frames;
    private boolean closed;

    CallTreeMerger(MethodRegistry registry, ClassOrigins origins) {
        this.origins = origins;
        this.registry = registry;
    }

    /** Runs on the program's own threads, so it must never throw. */
    synchronized void add(CallTree tree) {
        if (closed) {
            return;
        }
        try {
            String name = tree.scope.name;
            TestWork work = of(name == null ? TestCosts.OUTSIDE : name);
            work.cases += name != null && counted.add(tree.scope) ? 1 : 0;
            work.unseen += tree.isHelping() ? 0 : Math.max(0, tree.scope.unseen);
            add(tree, CallTree.ROOT, work);
            add(tree, CallTree.OTHER_PATHS, work);
            work.warmUp += work.usesLibrary() ? tree.warmUp() : 0;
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
        new TreeSum(registry, origins, tree, work, counts).add(root, frames + work.frames.size() < MOST_FRAMES);
        frames += work.frames.size();
    }

    private TestWork of(String test) {
        return tests.computeIfAbsent(test, added -> new TestWork());
    }

    synchronized void close() {
        closed = true;
        if (Scope.testsOverlapped() && !of(TestCosts.OUTSIDE).methods.isEmpty()) {
            registry.warn(TestCosts.NOT_SEEN
                    + "tests ran in parallel, so work that they handed to other threads is unattributed. It is under "
                    + TestCosts.OUTSIDE + ", and is not checked for regressions.");
        }
        if (tests.keySet().stream().noneMatch(TestCosts::isTest)
                && counts.keySet().stream()
                        .anyMatch(method ->
                                requireNonNull(registry.method(method)).role() == Role.TEST)) {
            registry.warn(TestCosts.NOT_SEEN
                    + "test classes ran, but no test was seen to begin, so all are judged as one and a new test is a rise."
                    + " Run them with the JUnit Platform, JUnit 4 or TestNG.");
        }
        warnOfOtherThreads();
        LargeSuite.shrink(tests);
    }

    private void warnOfOtherThreads() {
        List<String> partly = tests.entrySet().stream()
                .filter(test -> test.getValue().unseen
                        > Math.max(LEAST_UNSEEN, test.getValue().total()[0] / 4))
                .sorted(Comparator.comparingLong(test -> -test.getValue().unseen))
                .map(Map.Entry::getKey)
                .toList();
        if (!partly.isEmpty()) {
            registry.warn(TestCosts.NOT_SEEN + "in " + Words.count(partly.size(), "test") + ", such as " + partly.get(0)
                    + ", an estimated fifth of the work or more was done by libraries on other threads, outside the"
                    + " project's methods. Only its SQL statements are counted.");
        }
    }

    Map<String, TestWork> tests() {
        return tests;
    }

    Map<Integer, long[]> counts() {
        return counts;
    }

    String name(int method) {
        return method == TestWork.OTHER_THREADS
                ? "(other threads)"
                : requireNonNull(registry.method(method)).symbol().rawName();
    }
}
