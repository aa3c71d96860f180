package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

public record IndirectCallRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable Long totalCalls,
        List<Target> targets,
        @Nullable String mostCommonTarget,
        @Nullable Double topShare,
        @Nullable Double devirtualizationBenefit,
        boolean devirtualizeCandidate,
        @Nullable CacheRow specialization) {

    /** @param key null unless the target is one of the run's functions */
    public record Target(
            String name,
            String rawName,
            @Nullable String key,
            @Nullable Long count,
            @Nullable Double share) {}

    /** @param stableInPhases whether the cache mostly hit, although no one target dominates the totals */
    public record CacheRow(
            @Nullable Long attempts,
            @Nullable Long failures,
            @Nullable Long deopts,
            @Nullable Long hits,
            @Nullable Long misses,
            @Nullable Double hitRate,
            boolean stableInPhases) {
        static @Nullable CacheRow of(IndirectCall site, Thresholds rules) {
            Specialization cache = site.specialization();
            if (cache == null) {
                return null;
            }
            Double hitRate = Counts.ratio(cache.hits(), site.totalCalls());
            Double top = site.topShare();
            return new CacheRow(
                    orNull(cache.attempts()),
                    orNull(cache.failures()),
                    orNull(cache.deopts()),
                    orNull(cache.hits()),
                    orNull(cache.misses()),
                    hitRate,
                    hitRate != null
                            && top != null
                            && hitRate > rules.devirtualizeShare()
                            && top <= rules.devirtualizeShare());
        }
    }

    static IndirectCallRow of(IndirectCall site, Location place, Analysis analysis) {
        Profile profile = analysis.profile();
        String top = site.mostCommonTarget();
        Double benefit = analysis.thresholds().devirtualizationBenefit(site);
        List<Target> targets = site.targets().largestFirst().stream()
                .map(item -> target(profile, item, site.totalCalls()))
                .toList();
        return new IndirectCallRow(
                site.location(),
                place.functionName(),
                place.functionKey(),
                place.file(),
                place.lineOrNull(),
                orNull(site.totalCalls()),
                targets,
                top == null ? null : profile.targetName(top),
                site.topShare(),
                benefit,
                analysis.thresholds().isCandidate(benefit),
                CacheRow.of(site, analysis.thresholds()));
    }

    private static Target target(Profile profile, Tally.Item item, long totalCalls) {
        FunctionCounts function = profile.function(item.key());
        Symbol symbol = function == null ? Symbol.named(item.key()) : function.symbol();
        return new Target(
                symbol.name(),
                symbol.rawName(),
                function == null ? null : function.key(),
                orNull(item.count()),
                Counts.ratio(item.count(), totalCalls));
    }
}
