package dev.tripcount.profile.analysis;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Thresholds;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A profile in a few numbers. Those of a section that its source cannot hold are null. */
public record Summary(
        String module,
        @Nullable Long totalSamples,
        Hot functions,
        Predictable branches,
        Hot loops,
        Hot blocks,
        Devirtualizable indirectCalls,
        long totalWeight,
        String weightUnit,
        Ranking.HotSet hotSet) {

    public record Hot(@Nullable Long total, @Nullable Long hot) {}

    public record Predictable(
            @Nullable Long total, @Nullable Long predictable) {}

    public record Devirtualizable(
            @Nullable Long total, @Nullable Long devirtualizable) {}

    public static Summary of(Analysis analysis) {
        Profile profile = analysis.profile();
        Thresholds rules = analysis.thresholds();
        int functions = profile.functions().size();
        List<Branch> branches = ifRecorded(profile, Section.BRANCHES, profile.branches());
        List<Loop> loops = ifRecorded(profile, Section.LOOPS, profile.loops());
        List<Block> blocks = ifRecorded(profile, Section.BLOCKS, profile.blocks());
        List<IndirectCall> sites = ifRecorded(profile, Section.INDIRECT_CALLS, profile.indirectCalls());
        return new Summary(
                profile.header().moduleName(),
                orNull(profile.header().totalSamples()),
                new Hot(
                        (long) functions,
                        IntStream.range(0, functions)
                                .filter(analysis::listedAsHot)
                                .count()),
                new Predictable(size(branches), count(branches, rules::predictable)),
                new Hot(size(loops), count(loops, rules::hot)),
                new Hot(size(blocks), count(blocks, rules::hot)),
                new Devirtualizable(
                        size(sites), count(sites, site -> rules.isCandidate(rules.devirtualizationBenefit(site)))),
                analysis.ranking().total(),
                profile.measure().weightUnit(),
                analysis.hotSet());
    }

    private static <T> @Nullable List<T> ifRecorded(Profile profile, Section section, List<T> entries) {
        return profile.records(section) ? entries : null;
    }

    private static @Nullable Long size(@Nullable List<?> entries) {
        return entries == null ? null : (long) entries.size();
    }

    private static <T> @Nullable Long count(@Nullable List<T> entries, Function<T, @Nullable Boolean> rule) {
        return entries == null
                ? null
                : entries.stream()
                        .filter(entry -> Boolean.TRUE.equals(rule.apply(entry)))
                        .count();
    }
}
