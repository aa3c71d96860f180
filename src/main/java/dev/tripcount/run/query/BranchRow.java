package dev.tripcount.run.query;

import static dev.tripcount.profile.Counts.orNull;

import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.location.Location;
import org.jspecify.annotations.Nullable;

public record BranchRow(
        String location,
        @Nullable String function,
        @Nullable String functionKey,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable Long executionCount,
        @Nullable Long takenCount,
        @Nullable Long notTakenCount,
        @Nullable Long trueCount,
        @Nullable Long falseCount,
        @Nullable Double takenProbability,
        @Nullable Boolean predictable) {

    static BranchRow of(Branch branch, Location place, Thresholds rules) {
        return new BranchRow(
                branch.location(),
                place.functionName(),
                place.functionKey(),
                place.file(),
                place.lineOrNull(),
                orNull(branch.weight()),
                orNull(branch.taken()),
                orNull(branch.notTaken()),
                orNull(branch.trueCount()),
                orNull(branch.falseCount()),
                branch.takenProbability(),
                rules.predictable(branch));
    }
}
