package dev.tripcount.rule;

import dev.tripcount.diff.CommonTests;
import dev.tripcount.diff.Comparison;
import dev.tripcount.profile.FunctionCounts;
import java.util.List;
import java.util.Optional;

/** The full profiles behind a check's weights. Most checks need only the head and the baseline's newest run. */
public interface Profiles {
    /** @param baselineRun counted from the oldest */
    Comparison withHead(int baselineRun);

    /** The baseline's newest run and the head, with only the tests that they share. Empty if they cannot be had. */
    default Optional<Comparison> narrowedTo(CommonTests tests) {
        return Optional.empty();
    }

    /** The paths of the files that the commit added or changed. Empty without the sources of both. */
    default List<String> changedPaths() {
        return List.of();
    }

    /** The name of the workload. */
    default String workload() {
        return "";
    }

    /** Whether the commit changed one of the head's functions. Empty without the sources of both. */
    default Optional<Boolean> isEdited(FunctionCounts function) {
        return Optional.empty();
    }
}
