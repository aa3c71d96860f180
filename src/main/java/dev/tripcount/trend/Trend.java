package dev.tripcount.trend;

import dev.tripcount.commit.Commit;
import dev.tripcount.run.RunNames;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The history of one quantity in a series, oldest commit first.
 *
 * @param subject a function's name or a site's location; null for the program's total
 * @param unit "share" for a fraction from 0 to 1
 */
public record Trend(
        String series,
        String branch,
        String workload,
        String environment,
        @Nullable String subject,
        String unit,
        boolean estimated,
        List<Point> points,
        List<ChangePoint> changePoints,
        @Nullable Pinned pinned) {

    static final String SHARE = "share";

    public @Nullable ChangePoint changeAt(Point point) {
        return changePoints.stream()
                .filter(change -> change.run().equals(point.run()))
                .findFirst()
                .orElse(null);
    }

    /**
     * One commit, with its repeats pooled.
     *
     * @param value null where it is unknown
     * @param low the lower edge of the noise band from the earlier runs; null without a history
     */
    public record Point(
            String run,
            List<String> runs,
            String branch,
            @Nullable String commit,
            Instant committedAt,
            @Nullable Double value,
            @Nullable Double low,
            @Nullable Double high,
            @Nullable Mark mark) {

        public String title() {
            return commit == null ? RunNames.shortId(run) : Commit.shortName(commit);
        }
    }

    /**
     * Where the quantity left one level for another.
     *
     * @param run the run of the first point that left the old level
     * @param commits how many points it took to reach the new level: 1 for a step
     */
    public record ChangePoint(@Nullable String commit, String run, double before, double after, int commits) {}

    public enum Mark {
        LAST_GOOD,
        FIRST_BAD
    }

    /** @param drift the newest point's change from the pinned value, as a fraction */
    public record Pinned(
            String run,
            String label,
            double value,
            @Nullable Double drift) {}
}
