package dev.tripcount.format.columns;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.llvm.CounterProfiles;
import dev.tripcount.profile.llvm.CounterRecords;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.IOBiFunction;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** A profile as one blob for each section. Blobs hold counts only, never a derived field. Stored data pins this layout. */
public final class ProfileCodec {
    public static final String HEADER = "header";
    public static final String TESTS = "test_costs";
    private static final String INLINED_SITES = "inlined_sites";
    private static final String DIRECT_CALLS = "direct_calls";
    private static final String TRUTHS = "branch_truths";
    private static final String LINES = "lines";
    private static final String PARTS = "parts";

    private ProfileCodec() {}

    public static Map<String, byte[]> encode(Profile profile) {
        Map<String, IOConsumer<ColumnWriter>> sections = new TreeMap<>();
        sections.put(HEADER, out -> writeHeader(out, profile.header()));
        put(sections, "functions", profile.functions(), ProfileCodec::writeFunctions);
        put(sections, "branches", profile.branches(), SiteCodec::writeBranches);
        if (profile.branches().stream().anyMatch(Branch::takenIsTrue)) {
            sections.put(TRUTHS, out -> SiteCodec.writeTruths(out, profile.branches()));
        }
        put(sections, "loops", profile.loops(), SiteCodec::writeLoops);
        if (!profile.producerRecords().holdBlocks()) {
            put(sections, "blocks", profile.blocks(), SiteCodec::writeBlocks);
        }
        put(sections, "indirect_calls", profile.indirectCalls(), SiteCodec::writeIndirectCalls);
        put(sections, "call_costs", profile.callCosts(), GraphCodec::writeCallCosts);
        put(sections, TESTS, profile.tests(), PartCodec::writeTests);
        if (!profile.lines().isEmpty()) {
            sections.put(LINES, out -> LineCodec.writeLines(out, profile.lines()));
        }
        if (!profile.parts().tables().isEmpty()) {
            sections.put(PARTS, out -> PartCodec.writeParts(out, profile.parts()));
        }
        put(sections, "counters", CounterRecords.in(profile), GraphCodec::writeCounters);
        if (!profile.inlinedSites().isEmpty()) {
            sections.put(INLINED_SITES, out -> LineCodec.writeInlinedSites(out, profile.inlinedSites()));
        }
        if (!profile.directCalls().isEmpty()) {
            sections.put(DIRECT_CALLS, out -> {
                out.count(profile.directCalls().size());
                out.strings(profile.directCalls().stream().sorted().toList(), key -> key);
            });
        }
        if (profile.stacks().size() > 0) {
            sections.put("stacks", out -> GraphCodec.writeStacks(out, profile.stacks()));
        }
        return List.copyOf(sections.entrySet()).parallelStream()
                .collect(Collectors.toMap(Map.Entry::getKey, section -> ColumnWriter.blob(section.getValue())));
    }

    public static Profile decode(Map<String, byte[]> blobs) {
        List<CounterRecord> counters = get(blobs, "counters", GraphCodec::readCounters);
        List<Branch> branches = get(blobs, "branches", SiteCodec::readBranches);
        return new Profile(
                ColumnReader.read(requireNonNull(blobs.get(HEADER)), ProfileCodec::readHeader),
                get(blobs, "functions", ProfileCodec::readFunctions),
                blobs.containsKey(TRUTHS)
                        ? ColumnReader.read(blobs.get(TRUTHS), in -> SiteCodec.withTruths(in, branches))
                        : branches,
                get(blobs, "loops", SiteCodec::readLoops),
                counters.isEmpty() ? get(blobs, "blocks", SiteCodec::readBlocks) : CounterProfiles.blocks(counters),
                get(blobs, "indirect_calls", SiteCodec::readIndirectCalls),
                blobs.containsKey("stacks")
                        ? ColumnReader.read(blobs.get("stacks"), GraphCodec::readStacks)
                        : Stacks.NONE,
                get(blobs, "call_costs", GraphCodec::readCallCosts),
                blobs.containsKey(INLINED_SITES)
                        ? ColumnReader.read(blobs.get(INLINED_SITES), LineCodec::readInlinedSites)
                        : Map.of(),
                Set.copyOf(get(blobs, DIRECT_CALLS, (in, keys) -> List.of(keys))),
                CounterRecords.of(counters),
                get(blobs, TESTS, PartCodec::readTests),
                blobs.containsKey(LINES) ? linesOnDemand(blobs.get(LINES)) : List.of(),
                blobs.containsKey(PARTS) ? ColumnReader.read(blobs.get(PARTS), PartCodec::readParts) : Parts.NONE);
    }

    /** Most pages and checks never look at them. */
    private static List<FunctionLines> linesOnDemand(byte[] blob) {
        return Keyed.deferred(
                ColumnReader.read(blob, ColumnReader::size), () -> ColumnReader.read(blob, LineCodec::readLines));
    }

    /** The sections of a further metric in one blob. One that is the same as the first metric's is left empty. */
    public static byte[] bundle(Map<String, byte[]> sections, Map<String, byte[]> first) {
        List<String> names = sections.keySet().stream().sorted().toList();
        return ColumnWriter.blob(out -> {
            out.count(names.size());
            out.strings(names, name -> name);
            out.bytes(names.stream()
                    .map(name -> Arrays.equals(sections.get(name), first.get(name))
                            ? new byte[0]
                            : requireNonNull(sections.get(name)))
                    .toList());
        });
    }

    public static Map<String, byte[]> unbundle(byte[] bundle, Map<String, byte[]> first) {
        return ColumnReader.read(bundle, in -> {
            String[] names = in.strings(in.size());
            List<byte[]> own = in.bytes();
            return IntStream.range(0, names.length)
                    .boxed()
                    .collect(Collectors.toMap(
                            i -> names[i],
                            i -> own.get(i).length == 0 ? requireNonNull(first.get(names[i])) : own.get(i)));
        });
    }

    /** A section starts with its keys. An empty one has no blob. */
    private static <T extends Keyed<T>> void put(
            Map<String, IOConsumer<ColumnWriter>> sections,
            String name,
            List<T> rows,
            IOBiConsumer<ColumnWriter, List<T>> columns) {
        if (!rows.isEmpty()) {
            sections.put(name, out -> {
                out.count(rows.size());
                out.strings(rows, Keyed::key);
                columns.accept(out, rows);
            });
        }
    }

    private static <T> List<T> get(
            Map<String, byte[]> blobs, String name, IOBiFunction<ColumnReader, String[], List<T>> columns) {
        byte[] blob = blobs.get(name);
        return blob == null ? List.of() : ColumnReader.read(blob, in -> columns.apply(in, in.strings(in.size())));
    }

    private static void writeHeader(ColumnWriter out, Header header) throws IOException {
        Measure measure = header.measure();
        out.string(measure.format());
        out.string(measure.metric());
        out.string(measure.unit());
        out.string(measure.accuracy().name());
        out.count(measure.samplingRate());
        out.string(header.moduleName());
        out.count(header.totalSamples());
        out.string(header.metadata());
        out.count(header.recorded().size());
        out.strings(header.recorded().stream().sorted().toList(), Section::name);
    }

    private static Header readHeader(ColumnReader in) throws IOException {
        Measure measure = new Measure(
                in.string(), in.optionalString(), in.optionalString(), Accuracy.valueOf(in.string()), in.count());
        return new Header(
                measure,
                in.string(),
                in.count(),
                in.string(),
                Arrays.stream(in.strings(in.size())).map(Section::valueOf).collect(Collectors.toSet()));
    }

    static void writeFunctions(ColumnWriter out, List<FunctionCounts> rows) throws IOException {
        out.strings(rows, row -> unless(row.key(), row.symbol().rawName()));
        out.strings(rows, row -> unless(row.symbol().rawName(), row.name()));
        out.strings(rows, row -> row.symbol().file());
        out.strings(rows, row -> row.symbol().object());
        out.strings(rows, row -> row.symbol().variant());
        out.counts(rows, row -> row.symbol().line());
        out.counts(rows, FunctionCounts::calls);
        out.counts(rows, FunctionCounts::selfCost);
        out.counts(rows, FunctionCounts::totalCost);
        out.tallies(rows, FunctionCounts::callSites);
    }

    /** Null for a name that only repeats another. */
    private static @Nullable String unless(String usual, String name) {
        return name.equals(usual) ? null : name;
    }

    static List<FunctionCounts> readFunctions(ColumnReader in, String[] keys) throws IOException {
        int size = keys.length;
        String[] rawNames = in.strings(size);
        String[] names = in.strings(size);
        String[] files = in.strings(size);
        String[] objects = in.strings(size);
        String[] variants = in.strings(size);
        int[] lines = in.ints(size);
        long[] calls = in.counts(size);
        long[] selfCosts = in.counts(size);
        long[] totalCosts = in.counts(size);
        List<Tally> callSites = in.tallies(size);
        return ColumnReader.rows(size, i -> {
            String rawName = requireNonNullElse(rawNames[i], keys[i]);
            Symbol symbol = new Symbol(
                    rawName, requireNonNullElse(names[i], rawName), files[i], objects[i], lines[i], variants[i]);
            return new FunctionCounts(keys[i], symbol, calls[i], selfCosts[i], totalCosts[i], callSites.get(i));
        });
    }
}
