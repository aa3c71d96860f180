package dev.tripcount.format.nativejson;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CallGraph;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Words;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** Writes a profile as a native file. The same profile always gives the same bytes. */
public final class NativeWriter {
    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    private static final ObjectWriteContext INDENTED = new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
            Separators separators = Separators.createDefaultInstance()
                    .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                    .withObjectEmptySeparator("");
            return new DefaultPrettyPrinter(separators).withObjectIndenter(new DefaultIndenter("  ", "\n"));
        }
    };

    private final JsonGenerator out;
    private final Profile profile;
    private final Map<String, List<LineCost>> lines;
    private final boolean withNulls;
    /** Null unless the profile says what each call cost. */
    private final @Nullable CallGraph costedCalls;

    private NativeWriter(JsonGenerator out, Profile profile, Map<String, List<LineCost>> lines, boolean withNulls) {
        this.out = out;
        this.lines = lines;
        this.profile = profile;
        this.withNulls = withNulls;
        this.costedCalls = profile.callCosts().isEmpty() ? null : new CallGraph(profile);
    }

    public static void write(Profile profile, OutputStream target) {
        write(profile, Map.of(), json -> {}, target);
    }

    /**
     * @param lines by function
     * @param more writes further top-level fields
     */
    public static void write(
            Profile profile, Map<String, List<LineCost>> lines, Consumer<JsonGenerator> more, OutputStream target) {
        write(profile, lines, more, true, target);
    }

    /** @param withNulls whether an unknown value is written as null, rather than left out */
    static void write(
            Profile profile,
            Map<String, List<LineCost>> lines,
            Consumer<JsonGenerator> more,
            boolean withNulls,
            OutputStream target) {
        try (JsonGenerator out = JSON.createGenerator(INDENTED, target)) {
            new NativeWriter(out, profile, lines, withNulls).write();
            more.accept(out);
            out.writeEndObject();
            out.writeRaw('\n');
        }
    }

    /** Writes a profile inside another, and leaves its object open. */
    static void begin(Profile profile, JsonGenerator out) {
        new NativeWriter(out, profile, Map.of(), true).write();
    }

    private void write() {
        out.writeStartObject();
        out.writeStringProperty("module_name", profile.header().moduleName());
        count("total_samples", profile.header().totalSamples());
        measure(profile.measure());
        notRecorded();
        out.writeName("metadata").writeRawValue(profile.header().metadata());
        section(
                "functions",
                "name",
                profile.functions(),
                profile.measure().totalsAreCycles() ? Derived.FUNCTION : Derived.FUNCTION_WITHOUT_CYCLES,
                this::function);
        section("branches", "location", profile.branches(), Derived.BRANCH, this::branch);
        section("loops", "location", profile.loops(), Derived.LOOP, this::loop);
        section("blocks", "location", profile.blocks(), Derived.BLOCK, this::block);
        section("indirect_calls", "location", profile.indirectCalls(), Derived.INDIRECT_CALL, this::indirectCall);
    }

    /** Costs need a metric to be told from cycles. Where the format names none, the unit stands for it. */
    private void measure(Measure measure) {
        optional("cost_unit", measure.unit());
        String metric = measure.metric() == null ? measure.unit() : measure.metric();
        if (metric != null && !measure.totalsAreCycles()) {
            out.writeStringProperty("cost_metric", metric);
            out.writeStringProperty("cost_accuracy", Words.id(measure.accuracy()));
        }
    }

    private void notRecorded() {
        String[] sections = EnumSet.range(Section.BRANCHES, Section.INDIRECT_CALLS).stream()
                .filter(section -> !profile.records(section))
                .map(Words::id)
                .toArray(String[]::new);
        if (sections.length > 0) {
            out.writeName("not_recorded").writeArray(sections, 0, sections.length);
        }
    }

    private <T extends Keyed<T>> void section(
            String name, String keyField, List<T> entries, List<Derived.Field<T>> derived, Consumer<T> counts) {
        out.writeObjectPropertyStart(name);
        for (T entry : entries) {
            out.writeObjectPropertyStart(entry.key());
            out.writeStringProperty(keyField, entry.key());
            counts.accept(entry);
            derived.forEach(field -> scalar(field.name(), field.value().apply(entry)));
            out.writeEndObject();
        }
        out.writeEndObject();
    }

    private void function(FunctionCounts function) {
        boolean cycles = profile.measure().totalsAreCycles();
        symbol(function.key(), function.symbol());
        count("call_count", function.calls());
        count("total_cycles", cycles ? function.totalCost() : UNKNOWN);
        if (profile.measure().unit() != null) {
            count("self_cost", function.selfCost());
        }
        if (!cycles && known(function.totalCost())) {
            count("total_cost", function.totalCost());
        }
        tally("call_sites", function.callSites());
        if (lines.containsKey(function.key())) {
            out.writeArrayPropertyStart("lines");
            lines.get(function.key())
                    .forEach(line -> out.writeArray(new long[] {line.line(), line.selfCost(), line.count()}, 0, 3));
            out.writeEndArray();
        }
        if (costedCalls != null) {
            out.writeObjectPropertyStart("caller_costs");
            for (CallGraph.Edge edge : costedCalls.into(Keyed.indexOf(profile.functions(), function.key()))) {
                count(profile.functions().get(edge.caller()).key(), edge.cost());
            }
            out.writeEndObject();
        }
    }

    private void symbol(String key, Symbol symbol) {
        optional("raw_name", symbol.rawName().equals(key) ? null : symbol.rawName());
        optional("readable_name", symbol.name().equals(symbol.rawName()) ? null : symbol.name());
        optional("object", symbol.object());
        optional("file", symbol.file());
        optional("variant", symbol.variant());
        line(symbol.line());
    }

    private void branch(Branch branch) {
        line(branch);
        count("taken_count", branch.taken());
        count("not_taken_count", branch.notTaken());
        if (branch.takenIsTrue()) {
            count("true_count", branch.trueCount());
            count("false_count", branch.falseCount());
        }
    }

    private void loop(Loop loop) {
        line(loop);
        count("entry_count", loop.entries());
        count("total_iterations", loop.iterations());
        count("min_iterations", loop.minIterations());
        count("max_iterations", loop.maxIterations());
        if (loop.histogram() != null) {
            out.writeArrayPropertyStart("histogram");
            for (Histogram.Bucket bucket : loop.histogram().buckets()) {
                out.writeArray(new long[] {bucket.low(), bucket.high(), bucket.entries()}, 0, 3);
            }
            out.writeEndArray();
        }
    }

    private void block(Block block) {
        line(block);
        count("execution_count", block.executions());
        count("instruction_count", block.instructions());
        count("total_cycles", block.totalCycles());
    }

    private void indirectCall(IndirectCall site) {
        line(site);
        count("total_calls", site.totalCalls());
        tally("targets", site.targets());
        Specialization cache = site.specialization();
        if (cache != null) {
            out.writeObjectPropertyStart("specialization");
            count("attempts", cache.attempts());
            count("failures", cache.failures());
            count("deopts", cache.deopts());
            count("hits", cache.hits());
            count("misses", cache.misses());
            out.writeEndObject();
        }
    }

    private void tally(String name, Tally tally) {
        out.writeObjectPropertyStart(name);
        tally.items().forEach(item -> count(item.key(), item.count()));
        out.writeEndObject();
    }

    /** Other formats put the line in a site's location, where a native file's reader cannot be sure of it. */
    private void line(Site<?> site) {
        line(
                profile.measure().format().equals(Measure.NATIVE)
                        ? site.line()
                        : new Locations(profile).of(site).line());
    }

    private void line(int line) {
        if (line > 0) {
            out.writeNumberProperty("line", line);
        }
    }

    private void optional(String name, @Nullable String text) {
        if (text != null) {
            out.writeStringProperty(name, text);
        }
    }

    private void count(String name, long count) {
        if (known(count)) {
            out.writeNumberProperty(name, count);
        } else if (withNulls) {
            out.writeNullProperty(name);
        }
    }

    private void scalar(String name, @Nullable Object value) {
        if (value instanceof Double number) {
            out.writeNumberProperty(name, number.doubleValue());
        } else if (value instanceof Boolean flag) {
            out.writeBooleanProperty(name, flag);
        } else if (value != null || withNulls) {
            out.writeStringProperty(name, (String) value);
        }
    }
}
