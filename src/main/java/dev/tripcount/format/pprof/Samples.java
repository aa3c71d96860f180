package dev.tripcount.format.pprof;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Adds a profile's samples to a tree of stacks, with weights for each of its sample types. */
final class Samples {
    /** A location's frames, and for each whether a stack is cut there. */
    private record Frames(int[] ids, BitSet dropped) {}

    private static final int MOST_LABELS = 100;
    private static final int DEEPEST = 1 << 22;
    private static final Pattern LINE_IN_NAME = Pattern.compile(":\\d+($| - )");

    private final Tables tables;
    private final ReadContext context;
    private final SampledStacks stacks;
    private final List<Tables.ValueType> types;
    private final List<Metric> metrics;
    private final String usual;

    /** By position among the types, for those that are kept as metrics. */
    private final Map<Integer, SampledStacks.Weights> weights = new TreeMap<>();

    private final int counted;
    private final int calls;
    private final Map<String, FunctionCounts> called = new HashMap<>();
    private final FrameFilter filter;
    private final LongObjectHashMap<Frames> frames = new LongObjectHashMap<>();
    private final Set<String> labels = new HashSet<>();
    private final long[] values;
    private long[] locations = new long[64];
    private int depth;
    private int linesInNames;
    private int valueCount;

    Samples(Tables tables, ReadContext context) {
        this.tables = tables;
        this.context = context;
        this.stacks = new SampledStacks(context);
        this.types = tables.sampleTypes();
        List<String> names = types.stream().map(Tables.ValueType::type).toList();
        this.usual = names.contains(tables.defaultType()) ? tables.defaultType() : names.get(names.size() - 1);
        this.calls = usual.equals(Extensions.CALLS) ? -1 : names.indexOf(Extensions.CALLS);
        this.counted = Math.max(names.indexOf("samples"), names.indexOf("sample"));
        this.metrics = IntStream.range(0, names.size())
                .filter(type -> calls < 0 || !names.get(type).equals(Extensions.CALLS))
                .mapToObj(type -> new Metric(names.get(type), unit(type)))
                .toList();
        context.keptMetrics(metrics, context.chooseMetric(metrics, usual))
                .forEach(metric -> weights.put(names.lastIndexOf(metric.name()), stacks.weights()));
        this.filter = tables.frameFilter();
        this.values = new long[types.size()];
    }

    private String unit(int type) {
        String unit = type == counted ? "samples" : types.get(type).unit();
        return unit.isEmpty() ? "count" : unit;
    }

    void field(int number, Message message) throws IOException {
        if (number != 2) {
            message.skip();
            return;
        }
        depth = 0;
        valueCount = 0;
        labels.clear();
        message.nested((field, in) -> {
            switch (field) {
                case 1 -> in.repeated(this::location);
                case 2 -> in.repeated(this::value);
                case 3 -> label(in.numbers(2));
                default -> in.skip();
            }
        });
        if (valueCount != values.length) {
            throw Tables.broken("a sample has " + Words.count(valueCount, "value") + " for "
                    + Words.count(values.length, "sample type"));
        }
        if (calls >= 0
                && depth == 1
                && values[calls] >= 0
                && weights.keySet().stream().allMatch(type -> values[type] == 0)) {
            Symbol function = tables.lines(locations[0]).get(0).function();
            stacks.frame(function, 0, false);
            called.merge(
                    function.key(),
                    new FunctionCounts(function, values[calls], 0, 0, Tally.EMPTY),
                    FunctionCounts::plus);
            return;
        }
        int leaf = leaf();
        weights.forEach((type, sum) -> {
            if (values[type] > 0) {
                sum.add(leaf, values[type], counted < 0 ? 0 : Math.max(0, values[counted]), labels);
            } else if (values[type] < 0) {
                context.about(types.get(type).type());
                context.leaveOut(values[type] + ", as a profile of differences has");
                context.about(null);
            }
        });
    }

    /** A label with a number, such as an allocation's size, has no string. */
    private void label(long[] fields) {
        if (fields[2] != 0 && labels.size() < MOST_LABELS) {
            labels.add(SampledStacks.label(tables.string(fields[1]), tables.string(fields[2])));
        }
    }

    private void location(long id) {
        if (depth == locations.length) {
            if (depth >= DEEPEST) {
                throw Tables.broken("a stack is deeper than the limit of " + Words.count(DEEPEST, "frame"));
            }
            locations = Arrays.copyOf(locations, depth * 2);
        }
        locations[depth++] = id;
    }

    private void value(long value) {
        values[Math.min(valueCount++, values.length - 1)] = value;
    }

    /** As pprof does, it cuts a stack at the first dropped frame that comes after one that is not. */
    private int leaf() {
        int node = Stacks.ROOT;
        boolean inUserCode = false;
        for (int i = depth - 1; i >= 0; i--) {
            Frames known = frames.get(locations[i]);
            Frames location = known == null ? resolve(locations[i]) : known;
            for (int frame = 0; frame < location.ids().length; frame++) {
                if (!location.dropped().get(frame)) {
                    inUserCode = true;
                } else if (inUserCode) {
                    return node;
                }
                node = stacks.tree().child(node, location.ids()[frame]);
            }
        }
        return node;
    }

    private Frames resolve(long location) {
        List<Tables.Line> lines = tables.lines(location);
        linesInNames += LINE_IN_NAME.matcher(lines.get(0).function().name()).find() ? 1 : 0;
        Frames resolved = new Frames(new int[lines.size()], new BitSet());
        for (int i = 0; i < lines.size(); i++) {
            resolved.ids()[i] =
                    stacks.frame(lines.get(i).function(), lines.get(i).line(), i > 0);
            resolved.dropped().set(i, filter.drops(lines.get(i).function().name()));
        }
        frames.put(location, resolved);
        return resolved;
    }

    Reading reading() {
        if (linesInNames * 2 > frames.size()) {
            context.warn("This profiler puts line numbers in names, so one function may appear as several.");
        }
        Extensions.warnings(tables.comments()).forEach(context::warn);
        List<String> names = types.stream().map(Tables.ValueType::type).toList();
        return context.reading(metrics, usual, name -> withCalls(profile(names.lastIndexOf(name))));
    }

    /** Heap and contention profiles are scaled up from samples that they do not count, so only history shows their noise. */
    private Profile profile(int position) {
        Tables.ValueType type = types.get(position);
        long period = type.unit().endsWith("seconds") ? tables.periodOf(type) : 0;
        Accuracy accuracy = counted >= 0 || period > 0 ? Accuracy.SAMPLED : Accuracy.MEASURED;
        return requireNonNull(weights.get(position))
                .profile(
                        new Measure(
                                PprofFormat.ID,
                                type.type(),
                                unit(position),
                                accuracy,
                                Extensions.samplingRate(tables.comments())),
                        (total, samples) -> counted >= 0 ? samples : period > 0 ? total / period : UNKNOWN);
    }

    private Profile withCalls(Profile profile) {
        Map<String, FunctionCounts> all = new HashMap<>(called);
        profile.functions()
                .forEach(function ->
                        all.merge(function.key(), function, (known, weighed) -> weighed.withCalls(known.calls())));
        return called.isEmpty() ? profile : profile.withFunctions(List.copyOf(all.values()));
    }
}
