package dev.tripcount.run;

import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.columns.ProfileCodec;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The metrics of a run that are stored to be looked at, but not judged.
 *
 * @param all the run's metrics, the judged ones too
 * @param sections by metric
 * @param warnings for each metric whose own differ from the judged one's
 */
public record OtherMetrics(
        List<Metric> all, Map<String, Map<String, byte[]>> sections, Map<String, List<String>> warnings) {

    /** For a run whose other metrics are stored elsewhere: in rows of their own, or in its shards. */
    public static OtherMetrics listing(List<Metric> all) {
        return new OtherMetrics(all, Map.of(), Map.of());
    }

    /** Unpacks one at a time. A metric that cannot be had is no reason to refuse the judged one. */
    public static OtherMetrics of(Reading reading, ReadContext context) {
        OtherMetrics others = new OtherMetrics(new ArrayList<>(reading.metrics()), new HashMap<>(), new HashMap<>());
        for (Metric metric : reading.otherMetrics()) {
            try {
                others.sections.put(
                        metric.name(), ProfileCodec.encode(reading.other().apply(metric)));
                if (!context.warnings(metric.name()).equals(context.warnings())) {
                    others.warnings.put(metric.name(), context.warnings(metric.name()));
                }
            } catch (ProfileException refused) {
                others.all.remove(metric);
                context.skip("The metric " + Words.quoted(metric.name()) + ". " + refused.getMessage());
            }
        }
        return others;
    }
}
