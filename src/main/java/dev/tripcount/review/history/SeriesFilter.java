package dev.tripcount.review.history;

import dev.tripcount.run.Run;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names a series by its id, or by some of its labels. Of several that fit, the one last uploaded to is taken. */
public record SeriesFilter(
        @Nullable String series,
        @Nullable String workload,
        @Nullable String environment,
        @Nullable String metric) {
    public Optional<Run> first(List<Run> candidates) {
        return candidates.stream().filter(this::fits).findFirst();
    }

    boolean fits(Run run) {
        return fits(series, run.series())
                && fits(workload, run.labels().workload())
                && fits(environment, run.labels().environment())
                && fits(metric, run.measure().metric());
    }

    private static boolean fits(@Nullable String wanted, @Nullable String actual) {
        return wanted == null || wanted.isEmpty() || wanted.equals(actual);
    }
}
