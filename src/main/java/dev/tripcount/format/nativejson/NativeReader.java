package dev.tripcount.format.nativejson;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.JsonInput;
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
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a native file's top level. */
final class NativeReader {
    private static final int LONGEST_METADATA = 1 << 20;
    private static final int LONGEST_LABEL = 200;
    private static final Set<String> TIMES = Set.of("nanoseconds", "microseconds", "milliseconds", "seconds", "cycles");

    private final JsonInput json;
    private final Reading reading;
    private final EntryReader entries;
    private final Set<String> seen = new HashSet<>();
    private List<FunctionCounts> functions = List.of();
    private List<Branch> branches = List.of();
    private List<Loop> loops = List.of();
    private List<Block> blocks = List.of();
    private List<IndirectCall> indirectCalls = List.of();
    private String moduleName = Header.DEFAULT_MODULE;
    private Metadata metadata = Metadata.NONE;
    private @Nullable String unit;
    private long totalSamples;

    NativeReader(JsonInput json, Reading reading) {
        this.json = json;
        this.reading = reading;
        this.entries = new EntryReader(json, reading);
    }

    Profile read() {
        json.nextDocument();
        json.fields(this::field);
        if (json.nextDocument()) {
            throw json.broken("follows the end of the profile. Send each profile as a file of its own");
        }
        entries.report();
        metadata.warnings().forEach(reading::warn);
        settleUnit();
        Measure measure = new Measure(Measure.NATIVE, null, unit, accuracy(), metadata.samplingRate());
        Set<Section> recorded = EnumSet.range(Section.FUNCTIONS, Section.INDIRECT_CALLS);
        Header header = new Header(measure, moduleName, totalSamples, metadata.json(), recorded);
        return new Profile(header, functions, branches, loops, blocks, indirectCalls);
    }

    private void field(String name) {
        if (seen.contains(name)) {
            throw json.broken("appears twice. Keep one of them");
        }
        switch (name) {
            case "module_name" -> moduleName = requireNonNullElse(label(), Header.DEFAULT_MODULE);
            case "cost_unit" -> unit = label();
            case "total_samples" -> totalSamples = json.count();
            case "metadata" -> metadata = json.object() ? Metadata.of(json.copy(LONGEST_METADATA)) : Metadata.NONE;
            case "functions" ->
                functions =
                        EntryReader.withoutRepeats(json, entries.withSelfCostsSettled(inFileOrder(entries::function)));
            case "branches" -> branches = section(entries::branch);
            case "loops" -> loops = section(entries::loop);
            case "blocks" -> blocks = section(entries::block);
            case "indirect_calls" -> indirectCalls = section(entries::indirectCall);
            default -> {
                reading.skip("The unknown top-level field " + Words.quoted(name) + ".");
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

    private <T extends Keyed<T>> List<T> section(Function<String, T> entry) {
        return EntryReader.withoutRepeats(json, inFileOrder(entry));
    }

    private <T> List<T> inFileOrder(Function<String, T> entry) {
        List<T> all = new ArrayList<>();
        json.fields(key -> {
            if (json.isNull()) {
                throw json.unexpected("an object");
            }
            all.add(entry.apply(reading.entry(key)));
        });
        return all;
    }

    /** Where no function has self cost, weights are events. */
    private void settleUnit() {
        boolean costed = functions.stream().anyMatch(function -> known(function.selfCost()));
        if (costed && unit == null) {
            unit = "cost units";
            reading.warn("Functions have self_cost, but the file names no cost_unit.");
        } else if (!costed && unit != null && !functions.isEmpty()) {
            unit = null;
            reading.skip("cost_unit, since no function has self_cost.");
        }
    }

    private Accuracy accuracy() {
        if ("samples".equals(unit)) {
            return Accuracy.SAMPLED;
        }
        return unit != null && TIMES.contains(unit) ? Accuracy.MEASURED : Accuracy.EXACT;
    }
}
