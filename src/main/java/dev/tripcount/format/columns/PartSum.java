package dev.tripcount.format.columns;

import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.merge.Merge;
import dev.tripcount.profile.stacks.StackBuilder;
import dev.tripcount.profile.stacks.StackCosts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Adds up some of a profile's tests or labels, as a profile of their own. It has no branches, loops or other sites. */
public final class PartSum {
    private final Parts.Table table;
    private final PartKeys keys;
    private final List<String> names;
    private final BitSet used = new BitSet();
    private final long[] counts;
    private final long[] costs;
    private final long[] takenCounts;
    private final long[] takenCosts;
    private final List<TestCosts> tests = new ArrayList<>();
    private long samples;

    /** Most of a suite whose tests keep only their larger costs is better had as the sum, less the other tests. */
    private final boolean fromSum;

    private PartSum(Parts.Table table, Predicate<String> wanted) {
        this.table = table;
        this.keys = PartKeys.unpack(table.keys());
        this.names = keys.names().stream().map(FunctionCounts::key).toList();
        this.counts = new long[keys.kinds().length];
        this.costs = new long[counts.length];
        this.takenCounts = new long[counts.length];
        this.takenCosts = new long[counts.length];
        List<String> all = table.parts().stream().map(Parts.Part::name).toList();
        this.fromSum = table.ofTests()
                && all.contains(TestCosts.SUM)
                && 2 * all.stream().filter(TestCosts::isTest).filter(wanted).count() > all.size();
        table.parts().stream().collect(Collectors.groupingBy(Parts.Part::page)).forEach((page, parts) -> {
            if (fromSum || parts.stream().anyMatch(part -> wanted.test(part.name()))) {
                addPage(table.pages().get(page), parts, wanted);
            }
        });
        Arrays.setAll(counts, key -> less(counts[key], takenCounts[key]));
        Arrays.setAll(costs, key -> less(costs[key], takenCosts[key]));
    }

    private static long less(long sum, long part) {
        return Counts.known(sum) ? Math.max(0, sum - part) : sum;
    }

    public static Profile of(Profile whole, Set<String> wanted) {
        Profile sum = whole.parts().tables().stream()
                .filter(table -> table.parts().stream().anyMatch(part -> wanted.contains(part.name())))
                .map(table -> of(table, whole.header(), wanted::contains))
                .reduce(Merge::of)
                .orElseGet(
                        () -> Profile.with(header(whole.header(), 0), List.of()).build());
        boolean ofTests = whole.parts().tables().stream().anyMatch(Parts.Table::ofTests);
        return sum.withHeader(ofTests ? header(whole.header(), whole.header().totalSamples()) : sum.header())
                .withReadableNames(whole.functions().stream()
                        .filter(function ->
                                !function.name().equals(function.symbol().rawName()))
                        .collect(Collectors.toMap(
                                function -> function.symbol().rawName(),
                                FunctionCounts::name,
                                (first, same) -> first)));
    }

    public static Profile of(Parts.Table table, Header whole, Predicate<String> wanted) {
        PartSum sum = new PartSum(table, wanted);
        return table.ofTests()
                ? sum.counted(header(whole, whole.totalSamples()))
                : sum.sampled(header(whole, sum.samples));
    }

    private static Header header(Header whole, long samples) {
        // Events are weighed from sites, and a part has none, so its weights are its costs.
        Measure measure = whole.measure();
        return new Header(
                new Measure(
                        measure.format(),
                        measure.metric(),
                        measure.weightUnit(),
                        measure.accuracy(),
                        measure.samplingRate()),
                whole.moduleName(),
                samples,
                whole.metadata(),
                Set.of(Section.FUNCTIONS, Section.STACKS));
    }

    private void addPage(byte[] blob, List<Parts.Part> parts, Predicate<String> wanted) {
        PartPage page = PartPage.unpack(blob);
        long[] selfCosts = new long[names.size()];
        for (int i = 0; i < parts.size(); i++) {
            Parts.Part part = parts.get(i);
            int from = page.start(i);
            boolean isTest = table.ofTests() && TestCosts.isTest(part.name());
            boolean isWanted = wanted.test(part.name());
            boolean inSum = fromSum && isTest;
            if ((isWanted && !inSum) || (fromSum && part.name().equals(TestCosts.SUM))) {
                addRows(page, from, page.partEnds()[i]);
                samples = Counts.add(samples, part.samples());
            } else if (inSum && !isWanted) {
                subtractRows(page, from, page.partEnds()[i]);
            }
            if (isWanted && isTest) {
                addTest(part, page, from, page.partEnds()[i], selfCosts);
            }
        }
    }

    private void addRows(PartPage page, int from, int to) {
        for (int row = from; row < to; row++) {
            int key = page.keys()[row];
            used.set(key);
            counts[key] = Counts.add(counts[key], page.counts()[row]);
            costs[key] = Counts.add(costs[key], page.costs()[row]);
        }
    }

    /** A test's frames and its rest are cut otherwise than the sum's, so they stay in it. */
    private void subtractRows(PartPage page, int from, int to) {
        for (int row = from; row < to; row++) {
            int key = page.keys()[row];
            if (!isFrame(key) && keys.kind(key) != PartWriter.Kind.REST) {
                takenCounts[key] = Counts.add(takenCounts[key], page.counts()[row]);
                takenCosts[key] = Counts.add(takenCosts[key], page.costs()[row]);
            }
        }
    }

    /** @param selfCosts zeros, for each function, before and after */
    private void addTest(Parts.Part part, PartPage page, int from, int to, long[] selfCosts) {
        BitSet ran = new BitSet();
        for (int row = from; row < to; row++) {
            int key = page.keys()[row];
            long cost = page.costs()[row];
            if (cost > 0 && (keys.kind(key) == PartWriter.Kind.LINE || keys.kind(key) == PartWriter.Kind.REST)) {
                ran.set(keys.functions()[key]);
                selfCosts[keys.functions()[key]] += cost;
            }
        }
        int[] functions = ran.stream().toArray();
        long[] own = new long[functions.length];
        for (int i = 0; i < own.length; i++) {
            own[i] = selfCosts[functions[i]];
            selfCosts[functions[i]] = 0;
        }
        tests.add(new TestCosts(part.name(), part.signature(), names, functions, own));
    }

    private boolean isFrame(int key) {
        return keys.kind(key) == PartWriter.Kind.FRAME || keys.kind(key) == PartWriter.Kind.INLINED_FRAME;
    }

    /** Also marks the outer frames as used, which a label has no rows for. */
    private Stacks stacks() {
        for (int key = used.length() - 1; key >= 0; key = used.previousSetBit(key - 1)) {
            if (isFrame(key) && keys.targets()[key] != Stacks.ROOT) {
                used.set(keys.targets()[key]);
            }
        }
        StackBuilder tree = new StackBuilder(bytes -> {});
        int[] nodes = new int[costs.length];
        used.stream().filter(this::isFrame).forEach(key -> {
            int parent = keys.targets()[key];
            nodes[key] = tree.child(
                    parent == Stacks.ROOT ? parent : nodes[parent],
                    tree.frame(new Stacks.Frame(
                            names.get(keys.functions()[key]),
                            keys.lines()[key],
                            keys.kind(key) == PartWriter.Kind.INLINED_FRAME)));
            tree.add(nodes[key], costs[key]);
        });
        return tree.build();
    }

    private Profile sampled(Header header) {
        Stacks stacks = stacks();
        List<FunctionCounts> functions = Keyed.summed(used.stream()
                .map(key -> keys.functions()[key])
                .distinct()
                .mapToObj(keys.names()::get)
                .toList());
        return Profile.with(header, StackCosts.of(stacks, functions))
                .stacks(stacks)
                .build();
    }

    private static final class Totals {
        final List<Tally.Item> callSites = new ArrayList<>();
        long calls;
        long self;
        long total;
    }

    private Profile counted(Header header) {
        Stacks stacks = stacks();
        Map<Integer, Totals> totals = new TreeMap<>();
        IntFunction<Totals> totalsOf = function -> totals.computeIfAbsent(function, added -> new Totals());
        Map<String, CallCost> callCosts = new HashMap<>();
        Consumer<CallCost> addCall = call -> callCosts.merge(call.key(), call, CallCost::plus);
        LineCounter lines = new LineCounter(bytes -> {});
        used.stream().forEach(key -> {
            int function = keys.functions()[key];
            int line = keys.lines()[key];
            int callee = keys.targets()[key];
            switch (keys.kind(key)) {
                case FUNCTION -> {
                    totalsOf.apply(function).calls = counts[key];
                    totalsOf.apply(function).total = costs[key];
                }
                case LINE -> {
                    totalsOf.apply(function).self = Counts.add(totalsOf.apply(function).self, costs[key]);
                    addLine(lines, function, new LineCost(line, costs[key], counts[key], costs[key]));
                }
                case CALL -> {
                    totalsOf.apply(callee).callSites.add(new Tally.Item(names.get(function) + ":" + line, counts[key]));
                    addCall.accept(CallCost.of(names.get(function), names.get(callee), costs[key]));
                    addLine(lines, function, new LineCost(line, 0, 0, costs[key]));
                }
                case REST -> totalsOf.apply(function).self = Counts.add(totalsOf.apply(function).self, costs[key]);
                case LIBRARY_CALL -> {
                    if (costs[key] > 0) {
                        addCall.accept(CallCost.of(names.get(function) + ":" + line, names.get(callee), costs[key]));
                    }
                }
                case FRAME, INLINED_FRAME -> totals.putIfAbsent(function, new Totals());
            }
        });
        List<FunctionCounts> functions = new ArrayList<>();
        totals.forEach((function, sum) -> functions.add(new FunctionCounts(
                names.get(function),
                keys.names().get(function).symbol(),
                sum.calls,
                sum.self,
                sum.total,
                new Tally(sum.callSites))));
        return Profile.with(header, functions)
                .stacks(stacks)
                .callCosts(List.copyOf(callCosts.values()))
                .tests(tests)
                .lines(lines.build())
                .build();
    }

    private void addLine(LineCounter lines, int function, LineCost cost) {
        String file = keys.names().get(function).symbol().file();
        if (file != null) {
            lines.in(names.get(function), file).add(cost);
        }
    }
}
