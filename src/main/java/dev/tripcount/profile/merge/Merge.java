package dev.tripcount.profile.merge;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.ProducerRecords;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Adds profiles up. The first gives the module name, the metadata and each function's start line. */
public final class Merge {
    private Merge() {}

    public static Profile of(List<Profile> parts) {
        return parts.stream().reduce(Merge::of).orElseThrow(() -> new IllegalArgumentException("Nothing to merge"));
    }

    public static Profile of(Profile first, Profile second) {
        Header header = header(first.header(), second.header());
        return first.producerRecords()
                .sum(header, first, second)
                .or(() -> second.producerRecords().sum(header, second, first))
                .orElseGet(() -> ofSections(header, first, second));
    }

    private static Profile ofSections(Header header, Profile first, Profile second) {
        Map<String, String> inlinedSites = new HashMap<>(second.inlinedSites());
        inlinedSites.putAll(first.inlinedSites());
        Set<String> directCalls = new HashSet<>(first.directCalls());
        directCalls.addAll(second.directCalls());
        return new Profile(
                header,
                both(first.functions(), second.functions()),
                both(first.branches(), second.branches()),
                both(first.loops(), second.loops()),
                both(first.blocks(), second.blocks()),
                both(first.indirectCalls(), second.indirectCalls()),
                second.stacks().size() == 0 ? first.stacks() : first.stacks().plus(alignedTo(first, second)),
                both(first.callCosts(), second.callCosts()),
                inlinedSites,
                directCalls,
                ProducerRecords.NONE,
                both(first.tests(), second.tests()),
                both(first.lines(), second.lines()),
                first.parts().plus(second.parts()));
    }

    /** The second's stacks, with the lines of a function that has moved counted from where it starts in the first. */
    private static Stacks alignedTo(Profile first, Profile second) {
        Stacks stacks = second.stacks();
        List<Stacks.Frame> frames = stacks.frames().stream()
                .map(frame -> {
                    FunctionCounts kept = first.function(frame.function());
                    FunctionCounts own = second.function(frame.function());
                    return kept == null || own == null
                            ? frame
                            : new Stacks.Frame(
                                    frame.function(),
                                    kept.symbol().sameOffsetAs(own.symbol(), frame.line()),
                                    frame.inlined());
                })
                .toList();
        return new Stacks(frames, stacks.parents(), stacks.frameIds(), stacks.weights());
    }

    private static Header header(Header first, Header second) {
        // Whether a file shows its number of samples can differ between two from one profiler.
        Accuracy accuracy = Collections.max(
                List.of(first.measure().accuracy(), second.measure().accuracy()));
        Measure measure = first.measure().withAccuracy(accuracy);
        if (!measure.equals(second.measure().withAccuracy(accuracy))) {
            throw new ProfileException(
                    "These profiles do not add up: one is " + first.measure().describe()
                            + ", another is " + second.measure().describe()
                            + ". Merge only profiles with the same format, metric, unit and sampling rate.");
        }
        first.requireSameWeight(second);
        Set<Section> recorded = new HashSet<>(first.recorded());
        recorded.addAll(second.recorded());
        long samples = Counts.add(first.totalSamples(), second.totalSamples());
        return new Header(measure, first.moduleName(), samples, first.metadata(), recorded);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
