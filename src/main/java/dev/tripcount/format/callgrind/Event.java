package dev.tripcount.format.callgrind;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.format.SamplePeriod;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import java.util.regex.Pattern;

/**
 * What the costs of an event are. Many profilers write this format, and only the event's name tells them apart.
 *
 * @param period the cost of one sample; unknown if the costs are not samples, or do not show it
 */
record Event(String name, Accuracy accuracy, long period) {
    private static final String TIME_UNIT = "[nmuµ]?s(?:ecs?)?|.*seconds";

    /** Both pprofs: Go's names a sample type and its unit, and gperftools' says Hits. */
    private static final Pattern SAMPLES = Pattern.compile("(?i)samples(?:\\(\\w*\\))?|hits");

    private static final Pattern SAMPLED_TIME = Pattern.compile("(?i)(?:cpu|wall)\\((?:" + TIME_UNIT + ")\\)");

    /** Clocks, and whatever else pprof has scaled up from samples, such as {@code alloc_space(kB)}. */
    private static final Pattern ESTIMATED = Pattern.compile("(?i:.*time.*|.*clock.*|ticks|cycles|cpu|wall|" + TIME_UNIT
            + "|.*\\(\\d*(?:" + TIME_UNIT + ")\\))" + "|[a-z][a-z_/-]*[a-z]\\(\\w*\\)");

    static Event of(String name, SamplePeriod costs) {
        if (SAMPLES.matcher(name).matches()) {
            return new Event(name, Accuracy.SAMPLED, 1);
        }
        if (SAMPLED_TIME.matcher(name).matches() && known(costs.ofTimes())) {
            return new Event(name, Accuracy.SAMPLED, costs.ofTimes());
        }
        return new Event(name, ESTIMATED.matcher(name).matches() ? Accuracy.MEASURED : Accuracy.EXACT, UNKNOWN);
    }

    static Metric metric(String name) {
        return new Metric(name, name.equals("Ir") ? "instructions" : name);
    }

    Measure measure() {
        return new Measure(CallgrindFormat.ID, name, metric(name).unit(), accuracy, 1);
    }

    long samples(long cost) {
        return known(period) ? cost / period : UNKNOWN;
    }
}
