package dev.tripcount.format.nativejson;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.ProducerRecords;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.stacks.StackBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads the field {@code work}, in which the agent gives each test's costs with those of the JDK and libraries. It keeps
 * one metric. A row is some positions and lines, a count, and then a cost for each metric.
 */
final class WorkReader {
    private static final List<Metric> METRICS = List.of(
            new Metric("work", "bytecodes"),
            new Metric("allocated_bytes", "bytes"),
            new Metric("allocated_objects", "objects"));

    /** The frame for paths that were too light to keep. */
    private static final String SMALL_CALLS = "(small calls)";

    private static final class Test {
        String signature = "0";
        final Map<String, List<long[]>> rows = new HashMap<>();

        List<long[]> rows(String field) {
            return rows.getOrDefault(field, List.of());
        }
    }

    private static final Map<String, Integer> KEY_COLUMNS =
            Map.of("functions", 1, "lines", 2, "calls", 3, "library_calls", 3, "frames", 3);

    private final JsonInput json;
    private final ReadContext context;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Test> tests = new TreeMap<>();
    private final int metric;

    private WorkReader(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        this.metric = Math.max(
                0, METRICS.stream().map(Metric::name).toList().indexOf(requireNonNullElse(context.askedMetric(), "")));
    }

    /** Null for a field of that name that is not the agent's. */
    static @Nullable WorkReader read(JsonInput json, ReadContext context) {
        WorkReader work = new WorkReader(json, context);
        if (!json.isObject()) {
            json.skip();
        } else {
            json.fields(work::field);
        }
        if (work.tests.isEmpty()) {
            context.skip("The unknown top-level field \"work\".");
        }
        return work.tests.isEmpty() ? null : work;
    }

    private void field(String name) {
        switch (name) {
            case "names" -> json.elements(() -> names.add(context.detail(json.string())));
            case "tests" -> json.fields(test -> tests.put(context.entry(test), test()));
            default -> json.skip();
        }
    }

    private Test test() {
        Test test = new Test();
        json.fields(field -> {
            Integer keys = KEY_COLUMNS.get(field);
            if (field.equals("signature")) {
                test.signature = context.detail(json.string());
            } else if (keys == null) {
                json.skip();
            } else {
                List<long[]> rows = new ArrayList<>();
                json.elements(() -> rows.add(row(keys)));
                test.rows.put(field, rows);
            }
        });
        return test;
    }

    /** Its keys, its count, and its cost in the one metric. */
    private long[] row(int keys) {
        context.use(Footprint.DETAIL);
        long[] all = json.numbers(keys + 1 + METRICS.size());
        long[] row = Arrays.copyOf(all, keys + 2);
        row[keys + 1] = all[keys + 1 + metric];
        if (row[keys] < 0 || row[keys + 1] < 0) {
            throw json.broken("holds a negative count");
        }
        return row;
    }

    /** @param own the rest of the file, which gives the functions their files, and the first metric its sites */
    Profile profile(Profile own) {
        Metric chosen = METRICS.get(metric);
        context.chooseMetric(METRICS, chosen.name());
        context.checkAllMetrics();
        Sum sum = new Sum(own);
        wanted().forEach(sum::add);
        boolean withSites = metric == 0 && context.askedTests() == null;
        Set<Section> recorded = EnumSet.of(Section.FUNCTIONS, Section.STACKS);
        recorded.addAll(withSites ? own.header().recorded() : Set.of());
        Header header = own.header();
        return new Profile(
                new Header(
                        new Measure(Measure.NATIVE, chosen.name(), chosen.unit(), Accuracy.EXACT, 1),
                        header.moduleName(),
                        header.totalSamples(),
                        header.metadata(),
                        recorded),
                sum.functions(),
                withSites ? own.branches() : List.of(),
                withSites ? own.loops() : List.of(),
                withSites ? own.blocks() : List.of(),
                withSites ? own.indirectCalls() : List.of(),
                sum.stacks.build(),
                sum.callCosts,
                Map.of(),
                ProducerRecords.NONE,
                sum.tests);
    }

    /** What happens outside tests depends on how many there are, and who initialises a class on their order. */
    private Map<String, Test> wanted() {
        Set<String> asked = context.askedTests();
        Map<String, Test> wanted = new TreeMap<>(tests);
        if (asked != null) {
            wanted.keySet().retainAll(asked);
            return wanted;
        }
        wanted.remove(TestCosts.INITIALISERS);
        if (wanted.size() > 1) {
            wanted.remove(TestCosts.OUTSIDE);
        }
        tests.forEach((name, test) -> {
            if (!wanted.containsKey(name) && test.rows("lines").stream().anyMatch(row -> row[3] > 0)) {
                context.skip("The work under " + name
                        + ", which is not checked for regressions. The parameter test shows it.");
            }
        });
        return wanted;
    }

    private final class Sum {
        private final Profile own;
        private final Map<String, long[]> callsSelfAndTotal = new HashMap<>();
        private final Map<String, List<Tally.Item>> callSites = new HashMap<>();
        private final Map<String, Long> costs = new HashMap<>();
        final List<CallCost> callCosts = new ArrayList<>();
        final List<TestCosts> tests = new ArrayList<>();
        final StackBuilder stacks = new StackBuilder(context::use);

        Sum(Profile own) {
            this.own = own;
        }

        void add(String name, Test test) {
            for (long[] row : test.rows("functions")) {
                add(name(row[0]), 0, row[1]);
                add(name(row[0]), 2, row[2]);
            }
            List<Tally.Item> selfCosts = new ArrayList<>();
            for (long[] row : test.rows("lines")) {
                add(name(row[0]), 1, row[3]);
                selfCosts.add(new Tally.Item(name(row[0]), row[3]));
                addLine(row[0], row[1], row[3], row[2], row[3]);
            }
            selfCosts.removeIf(item -> item.count() == 0);
            if (!name.equals(TestCosts.OUTSIDE) && !name.equals(TestCosts.INITIALISERS)) {
                tests.add(new TestCosts(name, test.signature, new Tally(selfCosts)));
            }
            for (long[] row : test.rows("calls")) {
                callSites
                        .computeIfAbsent(name(row[2]), added -> new ArrayList<>())
                        .add(new Tally.Item(name(row[0]) + ":" + row[1], row[3]));
                costs.merge(CallCost.of(name(row[0]), name(row[2]), 0).key(), row[4], Counts::add);
                addLine(row[0], row[1], 0, 0, row[4]);
            }
            test.rows("library_calls")
                    .forEach(row -> costs.merge(
                            CallCost.of(name(row[0]) + ":" + row[1], name(row[2]), 0)
                                    .key(),
                            row[4],
                            Counts::add));
            addStacks(test.rows("frames"));
        }

        private void add(String function, int column, long value) {
            long[] sums = callsSelfAndTotal.computeIfAbsent(function, added -> new long[3]);
            sums[column] = Counts.add(sums[column], value);
        }

        private void addLine(long function, long line, long selfCost, long count, long totalCost) {
            LineCounter lines = context.lines();
            String file = lines == null ? null : symbol(name(function)).file();
            if (lines != null && file != null) {
                lines.in(name(function), file)
                        .add(new LineCost(Symbol.plausibleLine(line), selfCost, count, totalCost));
            }
        }

        private void addStacks(List<long[]> frames) {
            int[] nodes = new int[frames.size()];
            for (int i = 0; i < nodes.length; i++) {
                long[] row = frames.get(i);
                if (row[0] < Stacks.ROOT || row[0] >= i) {
                    throw new ProfileException("The agent's file is damaged: a frame comes before its parent.");
                }
                String function = row[1] < 0 ? SMALL_CALLS : name(row[1]);
                add(function, 0, 0);
                nodes[i] = stacks.child(
                        row[0] < 0 ? Stacks.ROOT : nodes[(int) row[0]],
                        stacks.frame(new Stacks.Frame(function, Symbol.plausibleLine(row[2]), false)));
                stacks.add(nodes[i], row[4]);
            }
        }

        List<FunctionCounts> functions() {
            costs.forEach((key, cost) -> callCosts.add(new CallCost(key, cost)));
            callSites.keySet().forEach(callee -> add(callee, 0, 0));
            return callsSelfAndTotal.entrySet().stream()
                    .map(it -> new FunctionCounts(
                            it.getKey(),
                            symbol(it.getKey()),
                            it.getValue()[0],
                            it.getValue()[1],
                            it.getValue()[2],
                            new Tally(callSites.getOrDefault(it.getKey(), List.of()))))
                    .toList();
        }

        private Symbol symbol(String function) {
            FunctionCounts described = own.function(function);
            return described == null ? Symbol.named(function) : described.symbol();
        }
    }

    private String name(long position) {
        if (position < 0 || position >= names.size()) {
            throw new ProfileException("The agent's file is damaged: it has no name at position " + position + ".");
        }
        return names.get((int) position);
    }
}
