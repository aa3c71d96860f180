package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Tally;
import org.jspecify.annotations.Nullable;

/** @param share of all the calls that the callee got */
public record CallSiteRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable Long callCount,
        @Nullable Double share)
        implements Placed {

    static CallSiteRow of(Tally.Item site, Place place, FunctionCounts callee) {
        return new CallSiteRow(
                site.key(),
                place.function(),
                place.functionKey(),
                orNull(site.count()),
                Counts.ratio(site.count(), callee.calls()));
    }
}
