package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.location.Location;
import org.jspecify.annotations.Nullable;

/** @param share of all the calls that the callee got */
public record CallSiteRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable Long callCount,
        @Nullable Double share) {

    static CallSiteRow of(Tally.Item site, Location place, FunctionCounts callee) {
        return new CallSiteRow(
                site.key(),
                place.functionName(),
                place.functionKey(),
                place.file(),
                place.lineOrNull(),
                orNull(site.count()),
                Counts.ratio(site.count(), callee.calls()));
    }
}
