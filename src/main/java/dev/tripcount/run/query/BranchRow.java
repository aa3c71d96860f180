package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Thresholds;
import org.jspecify.annotations.Nullable;

public record BranchRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable Integer line,
        @Nullable Long executionCount,
        @Nullable Long takenCount,
        @Nullable Long notTakenCount,
        @Nullable Double takenProbability,
        @Nullable Boolean predictable)
        implements Placed {

    static BranchRow of(Branch branch, Place place, Thresholds rules) {
        return new BranchRow(
                branch.location(),
                place.function(),
                place.functionKey(),
                Place.line(branch.line()),
                orNull(branch.weight()),
                orNull(branch.taken()),
                orNull(branch.notTaken()),
                branch.takenProbability(),
                rules.predictable(branch));
    }
}
