package dev.tripcount.format.iprof;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.format.BranchArms;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.stacks.StackCosts;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * A context is method:bci&lt;caller:bci&lt;…, innermost first. Outside sampling it is a chain of inlining, so the counts of
 * all the contexts with the same innermost method are summed.
 */
final class IprofReader {
    private record Point(Symbol method, long bytecodeIndex) {
        String location() {
            return method.key() + ":" + bytecodeIndex;
        }
    }

    private static final class Item {
        String callPath = "";
        long[] records = {};
    }

    private final JsonInput json;
    private final ReadContext context;
    private final Methods methods;
    private final Map<String, Symbol> symbols = new HashMap<>();
    private final Map<String, Long> calls = new HashMap<>();
    private final Map<String, List<Tally.Item>> callSites = new HashMap<>();
    private final Map<String, SortedMap<Long, Long>> arms = new HashMap<>();
    private final List<IndirectCall> sites = new ArrayList<>();
    private final SampledStacks stacks;
    private boolean sampled;

    IprofReader(JsonInput json, ReadContext context, Methods methods) {
        this.json = json;
        this.context = context;
        this.methods = methods;
        this.stacks = new SampledStacks(context);
    }

    Reading read() {
        json.nextDocument();
        json.fields(field -> {
            switch (field) {
                case "callCountProfiles" -> items(1, this::call);
                case "conditionalProfiles" -> items(3, this::condition);
                case "virtualInvokeProfiles" -> items(2, this::invoke);
                case "samplingProfiles" -> items(1, this::sample);
                default -> {
                    if (field.endsWith("Profiles")) {
                        context.skip("The section " + Words.quoted(field) + ".");
                    }
                    json.skip();
                }
            }
        });
        return reading();
    }

    private void items(int width, BiConsumer<List<Point>, long[]> reader) {
        json.elements(() -> {
            Item item = new Item();
            json.fields(field -> {
                switch (field) {
                    case "ctx" -> item.callPath = json.string();
                    case "records" -> item.records = json.numbers(0);
                    default -> json.skip();
                }
            });
            if (item.records.length % width != 0) {
                throw json.broken("has records that do not come in groups of " + width);
            }
            if (item.records.length > 0) {
                reader.accept(
                        Arrays.stream(item.callPath.split("<", -1))
                                .map(this::point)
                                .toList(),
                        item.records);
            }
        });
    }

    private Point point(String text) {
        if (!text.matches("-?\\d{1,18}:-?\\d{1,18}")) {
            throw json.broken("has the context " + Words.quoted(text) + " where method:index was expected");
        }
        int colon = text.indexOf(':');
        Symbol method = methods.method(Long.parseLong(text.substring(0, colon)));
        if (symbols.putIfAbsent(method.key(), method) == null) {
            context.entry(method.key());
        }
        return new Point(method, Long.parseLong(text.substring(colon + 1)));
    }

    private long count(long recorded, Point at) {
        return recorded < 0 || recorded == Long.MAX_VALUE
                ? context.leaveOut("that of " + Words.quoted(at.location()))
                : recorded;
    }

    private void call(List<Point> callPath, long[] records) {
        String key = callPath.get(0).method().key();
        long count = count(records[0], callPath.get(0));
        calls.merge(key, count, Counts::addKnown);
        if (callPath.size() > 1 && known(count)) {
            callSites
                    .computeIfAbsent(key, callee -> new ArrayList<>())
                    .add(new Tally.Item(context.detail(callPath.get(1).location()), count));
        }
    }

    /** BranchArms can share a target, so they go by their index. */
    private void condition(List<Point> callPath, long[] records) {
        SortedMap<Long, Long> counts = arms.computeIfAbsent(callPath.get(0).location(), location -> new TreeMap<>());
        for (int i = 0; i < records.length; i += 3) {
            context.use(Footprint.DETAIL);
            counts.merge(records[i + 1], count(records[i + 2], callPath.get(0)), Counts::add);
        }
    }

    private void invoke(List<Point> callPath, long[] records) {
        Tally receivers = new Tally(IntStream.range(0, records.length / 2)
                .mapToObj(i -> new Tally.Item(
                        context.detail(methods.type(records[2 * i])), count(records[2 * i + 1], callPath.get(0))))
                .filter(receiver -> receiver.count() > 0)
                .toList());
        if (receivers.total() > 0) {
            sites.add(new IndirectCall(context.entry(callPath.get(0).location()), receivers.total(), receivers));
        }
    }

    private void sample(List<Point> callPath, long[] records) {
        int node = Stacks.ROOT;
        for (int i = callPath.size() - 1; i >= 0; i--) {
            node = stacks.tree().child(node, stacks.frame(callPath.get(i).method(), 0, false));
        }
        stacks.tree().add(node, Math.max(0, count(records[0], callPath.get(0))));
        sampled = true;
    }

    private Reading reading() {
        Metric events = new Metric("counts", "events");
        List<Metric> metrics = sampled ? List.of(new Metric("samples", "samples"), events) : List.of(events);

        List<FunctionCounts> functions = Keyed.summed(symbols.values().stream()
                .map(symbol -> new FunctionCounts(
                        symbol,
                        calls.getOrDefault(symbol.key(), UNKNOWN),
                        UNKNOWN,
                        UNKNOWN,
                        new Tally(callSites.getOrDefault(symbol.key(), List.of()))))
                .toList());
        List<Branch> branches = new ArrayList<>();
        arms.forEach((location, counts) -> {
            BranchArms place = new BranchArms();
            counts.forEach((index, count) -> place.add(index.toString(), count, false, false, context));
            branches.addAll(place.branches(location, true, context));
        });
        return context.reading(metrics, metrics.get(0).name(), metric -> profile(metric, functions, branches));
    }

    private Profile profile(String metric, List<FunctionCounts> functions, List<Branch> branches) {
        Set<Section> recorded = EnumSet.of(Section.FUNCTIONS, Section.BRANCHES, Section.INDIRECT_CALLS);
        if (metric.equals("counts")) {
            Header header = Header.of(new Measure(IprofFormat.ID, metric, null, Accuracy.EXACT, 1), UNKNOWN, recorded);
            return new Profile(header, functions, branches, List.of(), List.of(), sites);
        }
        Profile samples = stacks.samples(IprofFormat.ID, metric);
        recorded.add(Section.STACKS);
        return samples.copy()
                .header(Header.of(samples.measure(), samples.header().totalSamples(), recorded))
                .functions(StackCosts.of(samples.stacks(), functions))
                .branches(branches)
                .indirectCalls(sites)
                .build();
    }
}
