package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.agent.instrument.MethodPlan;
import dev.tripcount.collector.agent.instrument.Role;
import dev.tripcount.collector.runtime.CallTree;
import dev.tripcount.collector.runtime.Context;
import dev.tripcount.collector.runtime.Edge;
import dev.tripcount.collector.runtime.Jdbc;
import dev.tripcount.collector.runtime.Scope;
import dev.tripcount.collector.runtime.Slot;
import dev.tripcount.profile.Callee;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds one part of a finished call tree to a test's work. No method occurs twice on a path, so totals never
 * double-count.
 */
final class TreeSum {
    private static final long[] NOTHING = new long[CallTree.METRICS];

    /** @param charged whether libraries that a helper calls from here are charged to this line */
    private record Caller(CallPath path, int line, boolean charged) {}

    /** What multiplies a call most, on the way to it. */
    private record Loop(double factor, String place) {
        static final Loop NONE = new Loop(1, "");

        Loop or(long times, long per, MethodPlan plan, int line) {
            String file = plan.symbol().file();
            double other = (double) times / (double) Math.max(1, per);
            return other <= factor || file == null || line == 0
                    ? this
                    : new Loop(other, file.substring(file.lastIndexOf('/') + 1) + ":" + line);
        }
    }

    private final MethodRegistry registry;
    private final ClassOrigins origins;
    private final CallTree tree;
    private final @Nullable Slot[] slots;
    private final TestWork work;
    private final Map<Integer, long[]> counts;

    /** @param counts by method, the sums of its counters over all paths */
    TreeSum(MethodRegistry registry, ClassOrigins origins, CallTree tree, TestWork work, Map<Integer, long[]> counts) {
        this.registry = registry;
        this.origins = origins;
        this.tree = tree;
        this.slots = tree.slots;
        this.work = work;
        this.counts = counts;
    }

    /** @param mayGrow false once there is no room for more paths */
    void add(int rootSlot, boolean mayGrow) {
        Slot slot = requireNonNull(slots[rootSlot]);
        CallPath root = new CallPath(CallPath.ROOT);
        edges(slot).forEach(edge -> call(edge, new Caller(root, 0, false), Loop.NONE, false));
        if (rootSlot == CallTree.ROOT && tree.isHelping() && slot.statements != null) {
            CallPath others = new CallPath(TestWork.OTHER_THREADS);
            statements(slot, new Caller(others, 0, true), Loop.NONE, 0);
            TestWork.add(work.methods, TestWork.OTHER_THREADS, 0, others.total);
            root.add(0, others);
        }
        root.keepIn(work, mayGrow);
    }

    /** With those that were entered while it was muted. */
    private List<Edge> edges(Slot slot) {
        List<Edge> edges = new ArrayList<>();
        withMuted(slot).forEach(each -> {
            for (Edge edge = each.edges; edge != null; edge = edge.next) {
                edges.add(edge);
            }
        });
        return edges;
    }

    private Stream<Slot> withMuted(Slot slot) {
        Slot muted = slot.muted == 0 || slot.muted >= slots.length ? null : slots[slot.muted];
        return muted == null || muted == slot ? Stream.of(slot) : Stream.of(slot, muted);
    }

    /** Without a test runner, what is in the tests' folder is the program. */
    private static Role role(MethodPlan plan) {
        return plan.role() == Role.HELPER && !Scope.runnerSeen() ? Role.PROJECT : plan.role();
    }

    private MethodPlan plan(int method) {
        return requireNonNull(registry.method(method));
    }

    /** @param underProject whether one of the project's own methods is among the callers */
    private void call(Edge edge, Caller caller, Loop loop, boolean underProject) {
        int method = edge.callee.method;
        if (role(plan(method)) == Role.HELPER) {
            if (edge.ownsCallee) {
                visit(edge.callee, caller.path(), caller, loop, underProject);
            }
            return;
        }
        CallPath callee = new CallPath(method);
        if (edge.ownsCallee) {
            long calls = visit(edge.callee, callee, null, loop, underProject);
            TestWork.add(work.methods, method, calls, callee.total);
            caller.path().add(caller.line(), callee);
        }
        if (caller.path().method != CallPath.ROOT) {
            TestWork.add(
                    work.calls,
                    new TestWork.Call(caller.path().method, caller.line(), method),
                    edge.calls,
                    callee.total);
        }
    }

    /**
     * @param helped for a helper, the line that stands for all of it
     * @return its calls
     */
    private long visit(Context context, CallPath path, @Nullable Caller helped, Loop outer, boolean underProject) {
        MethodPlan plan = plan(context.method);
        boolean own = role(plan) == Role.PROJECT;
        long[] counters = context.counts.clone();
        CallPath.add(counts.computeIfAbsent(context.method, added -> new long[counters.length]), counters);
        IntToLongFunction count = counter -> counters[counter - plan.counters() + counters.length];
        long calls = count.applyAsLong(plan.callCounter());
        if (!own && work.ownCode.add(context.method)) {
            work.code += plan.codeHash();
        }
        plan.lines(count).stream()
                .filter(line -> line.count() > 0 && helped == null)
                .forEach(line -> charge(
                        new Caller(path, line.line(), true),
                        line.count(),
                        own ? new long[] {line.selfCost(), 0, 0, 0} : NOTHING));
        for (int i = 0, at = context.firstSlot; i < plan.slots().size(); i++, at++) {
            Slot slot = at < slots.length ? slots[at] : null;
            if (slot == null) {
                break; // A thread that is still running has added the slot since.
            }
            MethodPlan.Slot place = plan.slots().get(i);
            Caller here = helped == null ? new Caller(path, place.line(), !own) : helped;
            long executions = count.applyAsLong(place.counter());
            Loop loop = outer.or(executions, calls, plan, place.loopLine());
            boolean reachedLibrary = slot.librariesCost() > 0;
            if (!place.framework() && (own || (here.charged() && reachedLibrary))) {
                libraries(slot, place.callee(), here);
            }
            if (!place.framework() && (own || here.charged())) {
                statements(slot, here, loop, executions);
            }
            List<Edge> edges = slot.edges == null && slot.muted == 0 ? List.of() : edges(slot);
            if (!own && !underProject && !place.framework()) {
                sign(place, executions, reachedLibrary, edges);
            }
            for (Edge edge : edges) {
                call(edge, here, loop.or(edge.calls, executions, plan, place.line()), underProject || own);
            }
        }
        return calls;
    }

    /** What a library calls back is the project's own behaviour, and no part of what the test asked for. */
    private void sign(MethodPlan.Slot place, long executions, boolean reachedLibrary, List<Edge> edges) {
        List<Edge> intoProject = edges.stream()
                .filter(edge -> role(plan(edge.callee.method)) == Role.PROJECT)
                .toList();
        if (reachedLibrary || (place.named() && !intoProject.isEmpty())) {
            work.sign(place.callee(), executions);
        } else {
            intoProject.forEach(
                    edge -> work.sign(plan(edge.callee.method).symbol().rawName(), edge.calls));
        }
    }

    private void libraries(Slot slot, String callee, Caller at) {
        outside(slot, callee, at);
        @Nullable Slot[] libraries = slot.libraries;
        for (int i = 0; i < libraries.length; i++) {
            Slot library = libraries[i];
            if (library != null) {
                outside(library, callee.isEmpty() ? "" : new Callee(callee, origins.libraryName(i)).key(), at);
            }
        }
    }

    private void outside(Slot slot, String callee, Caller at) {
        if ((slot.cost | slot.objects) != 0) {
            chargeCall(at, callee, new long[] {slot.cost, slot.bytes, slot.objects, 0});
        }
    }

    /** A statement is never muted: were a cache mistaken for a lasting one, its queries would vanish. */
    private void statements(Slot slot, Caller at, Loop loop, long executions) {
        if (slot.statements == null && slot.muted == 0) {
            return;
        }
        withMuted(slot)
                .flatMap(each -> Stream.ofNullable(each.statements))
                .forEach(statements -> Jdbc.copy(statements).forEach((text, count) -> {
                    boolean libraryLoops = (double) count[0] / (double) Math.max(1, executions) > loop.factor();
                    chargeCall(
                            at, new Callee(text, libraryLoops ? "" : loop.place()).key(), new long[] {0, 0, 0, count[0]
                            });
                }));
    }

    private void chargeCall(Caller at, String callee, long[] costs) {
        charge(at, 0, costs);
        if (!callee.isEmpty()) {
            TestWork.add(work.libraryCalls, new TestWork.LibraryCall(at.path().method, at.line(), callee), 0, costs);
        }
    }

    private void charge(Caller at, long count, long[] costs) {
        at.path().charge(at.line(), costs);
        TestWork.add(work.lines, new TestWork.Line(at.path().method, at.line()), count, costs);
    }
}
