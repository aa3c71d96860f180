package dev.tripcount.run.query;

import dev.tripcount.profile.Thresholds;
import dev.tripcount.profile.filter.Filter;
import dev.tripcount.run.Run;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that a view of a run depends on. */
record ViewKey(
        String id,
        int revision,
        String metric,
        @Nullable Set<String> tests,
        Thresholds thresholds,
        @Nullable Filter filter) {

    static ViewKey of(Run row, String metric, @Nullable Set<String> tests, Thresholds thresholds) {
        return new ViewKey(row.id(), row.revision(), metric, tests, thresholds, null);
    }

    static ViewKey of(Run run, Thresholds thresholds, @Nullable Filter filter) {
        return new ViewKey(run.id(), run.revision(), run.metricName(), run.tests(), thresholds, filter);
    }
}
