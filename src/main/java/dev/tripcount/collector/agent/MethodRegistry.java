package dev.tripcount.collector.agent;

import dev.tripcount.collector.agent.instrument.MethodPlan;
import dev.tripcount.collector.runtime.Layouts;
import dev.tripcount.collector.runtime.Probes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The methods that have been instrumented, by id, and what is known of their classes. */
public final class MethodRegistry {
    private static final int MOST_WARNINGS = 200;

    /**
     * @param functions by name and descriptor; empty for a method that is declared but was not instrumented
     * @param privates the names and descriptors of the methods that no subclass can override
     */
    public record ClassInfo(@Nullable String superName, Map<String, String> functions, Set<String> privates) {}

    private final AtomicInteger ids = new AtomicInteger();
    private final AtomicInteger types = new AtomicInteger();
    private final Map<String, Integer> typeNumbers = new ConcurrentHashMap<>();
    private final Map<Integer, MethodPlan> methods = new ConcurrentHashMap<>();
    private final Map<String, ClassInfo> classes = new ConcurrentHashMap<>();
    private final Set<String> testClasses = ConcurrentHashMap.newKeySet();
    private final Set<String> warnings = new ConcurrentSkipListSet<>();

    /** A number for a class's layout. */
    public int typeNumber(String internalName) {
        return internalName.equals("java/lang/Object")
                ? 0
                : Layouts.numberOrZero(typeNumbers.computeIfAbsent(internalName, added -> types.incrementAndGet()));
    }

    public int nextId() {
        return ids.getAndIncrement();
    }

    public void add(String internalName, ClassInfo info, Map<Integer, MethodPlan> plans) {
        plans.forEach((id, plan) -> Probes.declare(
                id,
                plan.counters(),
                plan.loopLines().size(),
                plan.virtualSites(),
                plan.slots().size()));
        methods.putAll(plans);
        classes.put(internalName, info);
    }

    public void addTestClass(String internalName) {
        testClasses.add(internalName);
    }

    /** Whether a class is nested in one that has tests. */
    public boolean isInTestClass(String internalName) {
        int nested = internalName.indexOf('$');
        return nested > 0 && testClasses.contains(internalName.substring(0, nested));
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    int size() {
        return ids.get();
    }

    public @Nullable MethodPlan method(int id) {
        return methods.get(id);
    }

    @Nullable
    ClassInfo type(@Nullable String internalName) {
        return internalName == null ? null : classes.get(internalName);
    }

    public List<String> warnings() {
        return warnings.stream().limit(MOST_WARNINGS).toList();
    }
}
