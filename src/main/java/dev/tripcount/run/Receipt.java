package dev.tripcount.run;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.analysis.Inconsistencies;
import dev.tripcount.profile.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What came of reading a run's files.
 *
 * @param entries how many each section has, by its name in lower case; null for one that the format does not hold
 * @param warningsByMetric for each metric that is not judged and has other warnings
 * @param archived the profiles that were found in archives, and summed; null in a receipt that does not say
 * @param sources the ids of the runs that a merge was made from
 */
public record Receipt(
        Map<String, @Nullable Integer> entries,
        @Nullable String heaviest,
        @Nullable Double heaviestShare,
        List<String> warnings,
        List<String> skipped,
        List<String> sources,
        @Nullable Map<String, List<String>> warningsByMetric,
        @Nullable List<String> archived) {
    private static final int LONGEST_NAME = 300;

    /** The part of a receipt that cannot be told from the profile. */
    public record Remarks(
            List<String> warnings,
            List<String> skipped,
            List<String> sources,
            Map<String, List<String>> warningsByMetric,
            List<String> archived) {
        public static final Remarks NONE = new Remarks(List.of(), List.of(), List.of());

        public Remarks(List<String> warnings, List<String> skipped, List<String> sources) {
            this(warnings, skipped, sources, Map.of(), List.of());
        }
    }

    public static Receipt of(Analysis analysis, Remarks remarks) {
        Profile profile = analysis.profile();
        Map<String, @Nullable Integer> entries = new LinkedHashMap<>();
        for (Section section : Section.values()) {
            entries.put(Words.id(section), profile.records(section) ? profile.size(section) : null);
        }
        List<String> allWarnings = Stream.concat(remarks.warnings().stream(), Inconsistencies.of(profile).stream())
                .distinct()
                .toList();
        int top = analysis.ranking().total() == 0
                ? -1
                : analysis.ranking().heaviestFirst().findFirst().orElse(-1);
        return new Receipt(
                entries,
                top < 0 ? null : Words.shortened(profile.functions().get(top).name(), LONGEST_NAME),
                top < 0 ? null : analysis.ranking().share(top),
                allWarnings,
                remarks.skipped(),
                remarks.sources(),
                remarks.warningsByMetric(),
                remarks.archived());
    }

    /** What holds for the run in one of its metrics. */
    public Remarks about(String metric) {
        return new Remarks(
                warningsByMetric == null ? warnings : warningsByMetric.getOrDefault(metric, warnings),
                skipped,
                sources,
                Map.of(),
                requireNonNullElse(archived, List.of()));
    }

    public int size(Section section) {
        return requireNonNullElse(entries.get(Words.id(section)), 0);
    }
}
