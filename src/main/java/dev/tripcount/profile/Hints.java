package dev.tripcount.profile;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.analysis.Positions;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an optimiser should look at, heaviest first. A list is null where the profile lacks the data for it. */
public record Hints(
        List<String> hotFunctions,
        @Nullable List<String> hotLoops,
        @Nullable List<String> predictableBranches,
        @Nullable List<Inline> inlineCandidates,
        @Nullable List<Unroll> unrollCandidates,
        @Nullable List<Devirtualize> devirtualizeCandidates) {

    public record Inline(String function, String functionKey, double benefit, long callCount) {}

    public record Unroll(String loop, double benefit, double avgIterations, long maxIterations, long totalIterations) {}

    public record Devirtualize(String callSite, String target, double benefit, long totalCalls) {}

    public static Hints of(Analysis analysis) {
        Profile profile = analysis.profile();
        Thresholds rules = analysis.thresholds();
        boolean loops = profile.records(Section.LOOPS);
        return new Hints(
                analysis.ranking()
                        .heaviestFirst()
                        .filter(analysis::listedAsHot)
                        .mapToObj(index -> profile.functions().get(index).name())
                        .toList(),
                loops ? locations(profile.loops(), rules::hot) : null,
                profile.records(Section.BRANCHES) ? locations(profile.branches(), rules::predictable) : null,
                analysis.hasCallCounts() ? inline(analysis) : null,
                loops && knowsMostTrips(profile) ? unroll(profile, rules) : null,
                profile.records(Section.INDIRECT_CALLS) ? devirtualize(profile, rules) : null);
    }

    /** The rule needs a loop's most trips, which loops that were recovered from jumps or line counts do not have. */
    private static boolean knowsMostTrips(Profile profile) {
        return profile.loops().isEmpty()
                || profile.loops().stream().anyMatch(loop -> loop.maxIterations() != Counts.UNKNOWN);
    }

    private static List<Inline> inline(Analysis analysis) {
        Thresholds rules = analysis.thresholds();
        return analysis.ranking()
                .heaviestFirst()
                .mapToObj(analysis.profile().functions()::get)
                .filter(function -> rules.isCandidate(rules.inlineBenefit(function)))
                .map(function -> new Inline(
                        function.name(),
                        function.key(),
                        requireNonNull(rules.inlineBenefit(function)),
                        function.calls()))
                .toList();
    }

    private static List<Unroll> unroll(Profile profile, Thresholds rules) {
        return heaviestFirst(profile.loops(), loop -> rules.isCandidate(rules.unrollBenefit(loop)))
                .map(loop -> new Unroll(
                        loop.location(),
                        requireNonNull(rules.unrollBenefit(loop)),
                        requireNonNull(loop.averageIterations()),
                        loop.maxIterations(),
                        loop.iterations()))
                .toList();
    }

    private static List<Devirtualize> devirtualize(Profile profile, Thresholds rules) {
        return heaviestFirst(profile.indirectCalls(), site -> rules.isCandidate(rules.devirtualizationBenefit(site)))
                .map(site -> new Devirtualize(
                        site.location(),
                        profile.targetName(requireNonNull(site.mostCommonTarget())),
                        requireNonNull(rules.devirtualizationBenefit(site)),
                        site.totalCalls()))
                .toList();
    }

    private static <T extends Site<T>> List<String> locations(List<T> sites, Function<T, @Nullable Boolean> rule) {
        return heaviestFirst(sites, site -> Boolean.TRUE.equals(rule.apply(site)))
                .map(Site::location)
                .toList();
    }

    private static <T extends Site<T>> Stream<T> heaviestFirst(List<T> sites, Predicate<T> wanted) {
        return Positions.largestFirst(sites.stream().filter(wanted).toList(), Site::weight);
    }
}
