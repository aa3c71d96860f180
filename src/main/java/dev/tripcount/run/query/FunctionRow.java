package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import org.jspecify.annotations.Nullable;

public record FunctionRow(
        String key,
        String name,
        String rawName,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable String object,
        @Nullable Long callCount,
        @Nullable Long selfCost,
        @Nullable Long totalCost,
        @Nullable Double avgCycles,
        @Nullable Long weight,
        @Nullable Double share,
        @Nullable Boolean hot,
        boolean inHotSet,
        @Nullable Double inlineBenefit,
        boolean inlineCandidate) {

    static FunctionRow of(Analysis analysis, int index) {
        FunctionCounts function = analysis.profile().functions().get(index);
        Symbol symbol = function.symbol();
        Double benefit = analysis.thresholds().inlineBenefit(function);
        return new FunctionRow(
                function.key(),
                symbol.name(),
                symbol.rawName(),
                symbol.file(),
                symbol.line() == 0 ? null : symbol.line(),
                symbol.object(),
                orNull(function.calls()),
                orNull(function.selfCost()),
                orNull(function.totalCost()),
                analysis.profile().measure().totalsAreCycles()
                        ? Counts.ratio(function.totalCost(), function.calls())
                        : null,
                orNull(analysis.ranking().weight(index)),
                analysis.ranking().share(index),
                analysis.hot(index),
                analysis.inHotSet(index),
                benefit,
                analysis.thresholds().isCandidate(benefit));
    }
}
