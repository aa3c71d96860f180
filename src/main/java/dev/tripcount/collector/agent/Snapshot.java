package dev.tripcount.collector.agent;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import dev.tripcount.collector.Recorded;
import dev.tripcount.collector.agent.instrument.MethodPlan;
import dev.tripcount.collector.runtime.MethodCounts;
import dev.tripcount.collector.runtime.Receiver;
import dev.tripcount.collector.runtime.TargetCache;
import dev.tripcount.collector.runtime.Threads;
import dev.tripcount.collector.runtime.Trips;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.lines.LineCounter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Builds a profile from the counts so far. Code that never ran is left out. */
final class Snapshot {
    /** HotSpot's FreqInlineSize, in bytes. */
    private static final int LARGEST_INLINED = 325;

    /** Raise it whenever the same program would get other counts. Its runs then form a new series. */
    private static final int COUNTING = 2;

    private final MethodRegistry registry;
    private final CallResolver callResolver;
    private final List<FunctionCounts> functions = new ArrayList<>();
    private final List<Branch> branches = new ArrayList<>();
    private final List<Loop> loops = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final List<IndirectCall> sites = new ArrayList<>();
    private final Map<String, List<Tally.Item>> callSites = new HashMap<>();

    private final Map<String, Integer> largeMethods = new TreeMap<>();
    private final LineCounter lines = new LineCounter(bytes -> {});

    Snapshot(MethodRegistry registry) {
        this.registry = registry;
        this.callResolver = new CallResolver(registry);
    }

    /** @param onPaths each method's counters from the call trees, which is all of them except its loops' */
    Profile profile(Options options, Map<Integer, long[]> onPaths) {
        @Nullable MethodCounts[] sums = Threads.sum(registry.size());
        for (int id = 0; id < sums.length; id++) {
            MethodCounts counts = sums[id];
            if (counts != null) {
                long[] counted = onPaths.getOrDefault(id, new long[0]);
                System.arraycopy(counted, 0, counts.counts, counts.counts.length - counted.length, counted.length);
                add(requireNonNull(registry.method(id)), counts);
            }
        }
        if (functions.isEmpty()) {
            registry.warn("No instrumented method ran. Check the agent's include and exclude options.");
        }
        List<FunctionCounts> called = Keyed.summed(functions).stream()
                .map(it -> new FunctionCounts(
                        it.key(),
                        it.symbol(),
                        it.calls(),
                        it.selfCost(),
                        UNKNOWN,
                        new Tally(callSites.getOrDefault(it.key(), List.of()))))
                .toList();
        long events = called.stream().mapToLong(FunctionCounts::calls).sum()
                + loops.stream().mapToLong(Loop::entries).sum()
                + Stream.of(branches, blocks, sites)
                        .flatMap(List::stream)
                        .mapToLong(Site::weight)
                        .sum();
        return new Profile(
                Recorded.header(
                        options.module(), "bytecodes", 1, events, registry.warnings(), json -> metadata(json, options)),
                called,
                branches,
                loops,
                blocks,
                sites);
    }

    private void metadata(JsonGenerator json, Options options) {
        if (options.countsAll()) {
            json.writeNumberProperty(Header.COUNTING, COUNTING);
        }
        if (!largeMethods.isEmpty()) {
            json.writeObjectPropertyStart("large_methods");
            largeMethods.forEach(json::writeNumberProperty);
            json.writeEndObject();
        }
    }

    /** Line costs by function. Call this after the profile has been built. */
    Map<String, List<LineCost>> lines() {
        return lines.build().stream().collect(Collectors.toMap(FunctionLines::function, FunctionLines::lines));
    }

    private void add(MethodPlan plan, MethodCounts method) {
        long[] counts = method.counts;
        // The name alone is the key, as in any native profile.
        String name = plan.symbol().rawName();
        String prefix = name + ":";
        plan.lines(counter -> counts[counter]).forEach(lines.in(name, "")::add);
        if (plan.codeBytes() > LARGEST_INLINED) {
            largeMethods.put(name, plan.codeBytes());
        }
        long cost = 0;
        for (int i = 0; i < plan.blocks().size(); i++) {
            MethodPlan.BasicBlock block = plan.blocks().get(i);
            long executions = counts[block.counter()];
            cost += executions * block.instructions();
            if (executions > 0) {
                blocks.add(new Block(prefix + "b" + i, executions, block.instructions(), UNKNOWN, block.line()));
            }
        }
        functions.add(new FunctionCounts(name, plan.symbol(), counts[plan.callCounter()], cost, UNKNOWN, Tally.EMPTY));
        for (MethodPlan.Condition condition : plan.conditions()) {
            long notTaken = counts[condition.notTakenCounter()];
            // A thread that is still running may be seen past a branch before it is seen to reach it.
            long taken = Math.max(0, counts[condition.counter()] - (condition.countsBothWays() ? notTaken : 0));
            if (taken + notTaken > 0) {
                branches.add(new Branch(prefix + "b" + condition.block() + ":if", taken, notTaken, condition.line()));
            }
        }
        for (int i = 0; i < plan.loopLines().size(); i++) {
            if (counts[i * Trips.SIZE + Trips.ENTRIES] > 0) {
                loops.add(Recorded.loop(
                        prefix + "loop" + i,
                        Arrays.copyOfRange(counts, i * Trips.SIZE, (i + 1) * Trips.SIZE),
                        plan.loopLines().get(i)));
            }
        }
        plan.calls().forEach(call -> add(call, prefix + "b" + call.block() + ":call" + call.ordinal(), method));
    }

    private void add(MethodPlan.Call call, String location, MethodCounts method) {
        if (!call.virtual()) {
            called(callResolver.direct(call), location, method.counts[call.index()]);
            return;
        }
        TargetCache cache = method.sites[call.index()];
        if (cache == null) {
            return;
        }
        List<Tally.Item> receivers = new ArrayList<>();
        Map<String, Integer> hidden = new HashMap<>();
        cache.calls().entrySet().stream()
                .sorted(Map.Entry.<Object, Long>comparingByValue().reversed())
                .forEach(receiver -> {
                    Receiver type = (Receiver) receiver.getKey();
                    called(callResolver.virtual(call, type), location, receiver.getValue());
                    receivers.add(
                            new Tally.Item(type.hidden ? hiddenName(type, hidden) : type.name, receiver.getValue()));
                });
        if (!receivers.isEmpty()) {
            sites.add(Recorded.site(location, new Tally(receivers), cache.results(), call.line()));
        }
    }

    /** A lambda's class name contains an address, so use its rank among its host's lambdas at the site instead. */
    private static String hiddenName(Receiver type, Map<String, Integer> ranks) {
        String plain = type.name.replaceFirst("(\\$\\d+)?/.*", "");
        return plain + "#" + ranks.merge(plain, 1, Integer::sum);
    }

    private void called(String function, String location, long count) {
        if (count > 0 && !function.isEmpty()) {
            callSites.computeIfAbsent(function, key -> new ArrayList<>()).add(new Tally.Item(location, count));
        }
    }
}
