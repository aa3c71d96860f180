package dev.tripcount.run;

import jakarta.persistence.Embeddable;
import org.jspecify.annotations.Nullable;

/**
 * Which of an upload's metrics are judged. Each that is has a row of its own, and so a series.
 *
 * @param uploadId the id of the upload's first row, which is the one that lists show; null for that row itself
 */
@Embeddable
public record MetricRow(boolean allMetrics, @Nullable String uploadId) {

    public static final MetricRow ONE_METRIC = new MetricRow(false, null);
}
