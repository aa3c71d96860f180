package dev.tripcount.format.nativejson;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a native file's top level. */
final class NativeReader {
    private static final int LONGEST_METADATA = 1 << 20;
    private static final int LONGEST_LABEL = 200;
    private static final Set<String> TIMES = Set.of("nanoseconds", "microseconds", "milliseconds", "seconds", "cycles");

    private final JsonInput json;
    private final ReadContext context;
    private final EntryReader entries;
    private final Set<String> seen = new HashSet<>();
    private final Set<Section> notRecorded = EnumSet.noneOf(Section.class);
    private List<FunctionCounts> functions = List.of();
    private List<Branch> branches = List.of();
    private List<Loop> loops = List.of();
    private List<Block> blocks = List.of();
    private List<IndirectCall> indirectCalls = List.of();
    private String moduleName = Header.DEFAULT_MODULE;
    private Metadata metadata = Metadata.NONE;
    private @Nullable String unit;
    private @Nullable String metric;
    private @Nullable Accuracy statedAccuracy;
    private @Nullable WorkReader work;
    private long totalSamples;
    private final LineCounter lines;
    private final Map<String, String> inlinedSites = new HashMap<>();
    private final List<WorkReader> testCosts = new ArrayList<>();
    private final List<Profile> otherMetrics = new ArrayList<>();
    private boolean isInner;

    NativeReader(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        this.entries = new EntryReader(json, context);
        this.lines = new LineCounter(context::use);
    }

    Reading read() {
        json.document(this::field);
        entries.report();
        metadata.warnings().forEach(context::warn);
        Profile own = profile();
        if (work != null) {
            return work.reading(own);
        }
        context.lines().addAll(entries.functionLines());
        if (metric == null) {
            return Reading.of(own);
        }
        Map<Metric, Profile> byMetric = new LinkedHashMap<>();
        Stream.concat(Stream.of(own), otherMetrics.stream())
                .forEach(profile -> byMetric.putIfAbsent(Metric.of(profile.measure()), profile));
        if (!testCosts.isEmpty() && !otherMetrics.isEmpty()) {
            context.checkAllMetrics();
        }
        return context.reading(
                List.copyOf(byMetric.keySet()),
                metric,
                name -> byMetric.entrySet().stream()
                        .filter(it -> it.getKey().name().equals(name))
                        .findFirst()
                        .orElseThrow()
                        .getValue());
    }

    private Profile otherMetric() {
        NativeReader other = new NativeReader(json, context);
        other.isInner = true;
        if (!isInner) {
            json.fields(other::field);
        }
        if (other.metric == null) {
            throw json.broken("must be a profile with a cost_metric, and no other metrics of its own");
        }
        return other.profile();
    }

    private void linesOfFunction() {
        List<String> names = new ArrayList<>();
        List<LineCost> costs = new ArrayList<>();
        json.elements(() -> {
            if (names.size() < 2) {
                names.add(context.detail(json.string()));
                return;
            }
            context.use(Footprint.BUCKET);
            long[] row = json.numbers(4);
            costs.add(new LineCost(
                    Symbol.plausibleLine(row[0]),
                    Math.max(UNKNOWN, row[1]),
                    Math.max(UNKNOWN, row[2]),
                    Math.max(UNKNOWN, row[3])));
        });
        if (names.size() < 2) {
            throw json.broken("must be a function, a file, and then rows of [line, self_cost, count, total_cost]");
        }
        costs.forEach(lines.in(names.get(0), names.get(1))::add);
    }

    private Profile profile() {
        settleUnit();
        settleMetric();
        Measure measure = new Measure(Measure.NATIVE, metric, unit, accuracy(), metadata.samplingRate());
        Profile profile = new Profile(
                        new Header(measure, moduleName, totalSamples, metadata.json(), recorded()),
                        functions,
                        branches,
                        loops,
                        blocks,
                        indirectCalls)
                .copy()
                .callCosts(metric == null ? List.of() : entries.callCosts())
                .lines(lines.build())
                .inlinedSites(inlinedSites)
                .build();
        return WorkReader.withTests(profile, testCosts);
    }

    private void field(String name) {
        if (seen.contains(name)) {
            throw json.broken("appears twice. Keep one of them");
        }
        switch (name) {
            case "module_name" -> moduleName = requireNonNullElse(label(), Header.DEFAULT_MODULE);
            case "cost_unit" -> unit = label();
            case "cost_metric" -> metric = label();
            case "cost_accuracy" -> statedAccuracy = json.isNull() ? null : oneOf(EnumSet.allOf(Accuracy.class));
            case "not_recorded" ->
                json.elements(() -> notRecorded.add(oneOf(EnumSet.range(Section.BRANCHES, Section.INDIRECT_CALLS))));
            case "total_samples" -> totalSamples = json.count();
            case "metadata" -> metadata = json.object() ? Metadata.of(json.copy(LONGEST_METADATA)) : Metadata.NONE;
            case "functions" ->
                functions =
                        EntryReader.withoutRepeats(json, entries.withSelfCostsSettled(inFileOrder(entries::function)));
            case "work" -> work = WorkReader.read(json, context);
            case "lines" -> json.elements(this::linesOfFunction);
            case "inlined_sites" ->
                json.fields(site -> inlinedSites.put(context.detail(site), context.detail(json.string())));
            case "test_costs" -> json.elements(() -> testCosts.add(WorkReader.readExported(json, context)));
            case "other_metrics" -> json.elements(() -> otherMetrics.add(otherMetric()));
            case "branches" -> branches = section(entries::branch);
            case "loops" -> loops = section(entries::loop);
            case "blocks" -> blocks = section(entries::block);
            case "indirect_calls" -> indirectCalls = section(entries::indirectCall);
            default -> {
                context.skip("The unknown top-level field " + Words.quoted(name) + ".");
                json.skip();
                return;
            }
        }
        seen.add(name);
    }

    private @Nullable String label() {
        if (json.isNull()) {
            return null;
        }
        if (json.string().length() > LONGEST_LABEL) {
            throw json.broken("is longer than the limit of " + LONGEST_LABEL + " characters");
        }
        return json.string();
    }

    private <E extends Enum<E>> E oneOf(Set<E> choices) {
        String given = json.string();
        return choices.stream()
                .filter(choice -> Words.id(choice).equals(given))
                .findFirst()
                .orElseThrow(() -> json.unexpected(
                        "one of " + choices.stream().map(Words::id).collect(Collectors.joining(", "))));
    }

    private <T extends Keyed<T>> List<T> section(Function<String, T> entry) {
        return EntryReader.withoutRepeats(json, inFileOrder(entry));
    }

    private <T> List<T> inFileOrder(Function<String, T> entry) {
        List<T> all = new ArrayList<>();
        json.fields(key -> {
            if (json.isNull()) {
                throw json.unexpected("an object");
            }
            all.add(entry.apply(context.entry(key)));
        });
        return all;
    }

    /** Where no function has self cost, weights are events. */
    private void settleUnit() {
        boolean costed = functions.stream().anyMatch(function -> known(function.selfCost()));
        if (costed && unit == null) {
            unit = "cost units";
            context.warn("Functions have self_cost, but the file names no cost_unit.");
        } else if (!costed && unit != null && !functions.isEmpty()) {
            unit = null;
            context.skip("cost_unit, since no function has self_cost.");
        }
    }

    private void settleMetric() {
        if (metric != null) {

            functions = entries.withTotalCosts(functions);
        } else if (entries.hasCostsWithCallees()) {
            context.skip("total_cost and caller_costs, since the file names no cost_metric.");
        }
    }

    /** A map with entries was recorded, whatever the file says. */
    private Set<Section> recorded() {
        Set<Section> recorded = EnumSet.of(Section.FUNCTIONS);
        Map.of(
                        Section.BRANCHES, branches,
                        Section.LOOPS, loops,
                        Section.BLOCKS, blocks,
                        Section.INDIRECT_CALLS, indirectCalls)
                .forEach((section, read) -> {
                    if (!read.isEmpty() || !notRecorded.contains(section)) {
                        recorded.add(section);
                    }
                });
        return recorded;
    }

    private Accuracy accuracy() {
        if (statedAccuracy != null) {
            return statedAccuracy;
        }
        if ("samples".equals(unit)) {
            return Accuracy.SAMPLED;
        }
        return unit != null && TIMES.contains(unit) ? Accuracy.MEASURED : Accuracy.EXACT;
    }
}
