package dev.tripcount.format.nativejson;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Inconsistencies;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Writes a stored run as a native file, with its sampling rate and its warnings in the metadata. */
public final class NativeExport {
    private static final String ZERO_FOR_UNKNOWN =
            "Unknown counts were left out of this file for Machine Dialect, so they read as 0.";

    private NativeExport() {}

    /** @param others the run in its other metrics */
    public static void write(Profile profile, List<Profile> others, List<String> warnings, OutputStream target) {
        NativeWriter.write(
                described(profile, warnings),
                Map.of(),
                out -> {
                    DetailWriter.write(profile, out);
                    if (!others.isEmpty()) {
                        out.writeArrayPropertyStart("other_metrics");
                        others.forEach(other -> {
                            NativeWriter.begin(described(other, List.of()), out);
                            DetailWriter.write(other, out);
                            out.writeEndObject();
                        });
                        out.writeEndArray();
                    }
                },
                target);
    }

    /** Machine Dialect does arithmetic on a null, but takes a missing count as 0. */
    public static void writeForMachineDialect(Profile profile, List<String> warnings, OutputStream target) {
        List<String> all = new ArrayList<>(warnings);
        if (hasUnknownCount(profile)) {
            all.add(ZERO_FOR_UNKNOWN);
        }
        Profile described = described(profile, all);
        NativeWriter.write(
                described
                        .copy()
                        .indirectCalls(profile.indirectCalls().stream()
                                .map(NativeExport::withTotal)
                                .toList())
                        .build(),
                Map.of(),
                json -> {},
                false,
                target);
    }

    /** Inconsistencies are left for a reader to find again, unless they lie in compiler records, which it will not get. */
    private static Profile described(Profile profile, List<String> warnings) {
        List<String> kept = new ArrayList<>(warnings);
        if (!kept.isEmpty() && profile.producerRecords().variantWarning().isEmpty()) {
            kept.removeAll(Inconsistencies.of(profile));
        }
        Header header = profile.header();
        String metadata = Metadata.of(header.metadata()).with(profile.measure().samplingRate(), kept);
        return profile.withHeader(
                new Header(header.measure(), header.moduleName(), header.totalSamples(), metadata, header.recorded()));
    }

    /** Machine Dialect divides by a site's total, so an unknown one becomes the calls that are known. */
    private static IndirectCall withTotal(IndirectCall site) {
        if (known(site.totalCalls())) {
            return site;
        }
        long calls =
                site.targets().items().stream().mapToLong(Tally.Item::count).reduce(0, Counts::addKnown);
        Tally targets = calls == 0 ? Tally.EMPTY : site.targets();
        return new IndirectCall(site.location(), calls, targets, site.specialization(), site.line());
    }

    private static boolean hasUnknownCount(Profile profile) {
        boolean costed = profile.measure().unit() != null;
        return !known(profile.header().totalSamples())
                || !profile.measure().totalsAreCycles()
                || profile.functions().stream()
                        .anyMatch(it -> anyUnknown(it.calls(), it.totalCost(), costed ? it.selfCost() : 0)
                                || anyUnknown(it.callSites()))
                || profile.branches().stream().anyMatch(it -> anyUnknown(it.taken(), it.notTaken()))
                || profile.loops().stream()
                        .anyMatch(it -> anyUnknown(
                                it.entries(),
                                it.iterations(),
                                it.maxIterations(),
                                it.entries() == 0 ? 0 : it.minIterations()))
                || profile.blocks().stream()
                        .anyMatch(it -> anyUnknown(it.executions(), it.instructions(), it.totalCycles()))
                || profile.indirectCalls().stream()
                        .anyMatch(it -> anyUnknown(it.totalCalls()) || anyUnknown(it.targets()));
    }

    private static boolean anyUnknown(long... counts) {
        return LongStream.of(counts).anyMatch(count -> !known(count));
    }

    private static boolean anyUnknown(Tally tally) {
        return tally.items().stream().anyMatch(item -> !known(item.count()));
    }
}
