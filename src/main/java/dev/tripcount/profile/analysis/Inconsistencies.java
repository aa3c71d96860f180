package dev.tripcount.profile.analysis;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Finds data that can be read but cannot all be true. Such a profile is kept, with these warnings. */
public final class Inconsistencies {
    private final List<String> warnings = new ArrayList<>();

    private Inconsistencies() {}

    public static List<String> of(Profile profile) {
        Inconsistencies found = new Inconsistencies();
        if (profile.header().totalSamples() == 0) {
            found.warnings.add("The profile has no samples: its total is 0.");
        }
        if (profile.measure().totalsAreCycles()) {
            found.check(
                    Section.FUNCTIONS,
                    profile.functions(),
                    "with cycles but no calls",
                    function -> function.calls() == 0 && function.totalCost() > 0);
        }
        found.check(Section.BRANCHES, profile.branches(), "that never ran", branch -> branch.weight() == 0);
        found.check(
                Section.LOOPS,
                profile.loops(),
                "with iterations but no entries",
                loop -> loop.entries() == 0 && loop.iterations() > 0);
        found.check(
                Section.LOOPS,
                profile.loops(),
                "with max_iterations below min_iterations",
                loop -> known(loop.maxIterations()) && loop.maxIterations() < loop.minIterations());
        found.check(
                Section.LOOPS,
                profile.loops(),
                "whose histogram does not add up to entry_count",
                loop -> loop.histogram() != null && differ(loop.histogram().entries(), loop.entries()));
        found.check(
                Section.INDIRECT_CALLS,
                profile.indirectCalls(),
                "whose targets add up to more than total_calls",
                site -> known(site.totalCalls()) && site.targets().total() > site.totalCalls());
        profile.producerRecords()
                .variantWarning()
                .ifPresent(fault -> found.check(
                        Section.FUNCTIONS,
                        profile.functions(),
                        fault,
                        function -> function.symbol().variant() != null));
        return List.copyOf(found.warnings);
    }

    private static boolean differ(long left, long right) {
        return known(left) && known(right) && left != right;
    }

    private <T extends Keyed<T>> void check(Section section, List<T> entries, String fault, Predicate<T> faulty) {
        List<T> found = entries.stream().filter(faulty).toList();
        if (!found.isEmpty()) {
            warnings.add(section.counted(found.size()) + " " + fault + ", such as "
                    + Words.quoted(found.get(0).key()) + ".");
        }
    }
}
