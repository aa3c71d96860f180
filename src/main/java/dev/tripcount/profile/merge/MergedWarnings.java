package dev.tripcount.profile.merge;

import dev.tripcount.profile.Profile;
import dev.tripcount.profile.analysis.Inconsistencies;
import dev.tripcount.profile.text.Words;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the warnings of a merge's parts, each once. */
public final class MergedWarnings {
    private static final int MOST = 40;

    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> inconsistencies = new HashSet<>();

    public void add(Profile part, List<String> itsWarnings) {
        if (warnings.addAll(itsWarnings)) {
            inconsistencies.addAll(Inconsistencies.of(part));
        }
    }

    /** A part's inconsistency, such as having no samples, need not hold for the sum. It then says whose it is. */
    public List<String> of(Profile sum) {
        List<String> stillTrue = inconsistencies.isEmpty() ? List.of() : Inconsistencies.of(sum);
        Stream<String> aboutFiles = warnings.stream().filter(warning -> !inconsistencies.contains(warning));
        Stream<String> aboutCounts = warnings.stream()
                .filter(inconsistencies::contains)
                .map(warning -> stillTrue.contains(warning) ? warning : "In one of the merged runs: " + warning);
        Stream<String> rest = warnings.size() <= MOST
                ? Stream.empty()
                : Stream.of("The merged runs have " + Words.count(warnings.size() - MOST, "more warning") + ".");
        return Stream.concat(Stream.concat(aboutFiles, aboutCounts).limit(MOST), rest)
                .toList();
    }
}
