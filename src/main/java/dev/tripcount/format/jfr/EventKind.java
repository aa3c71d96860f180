package dev.tripcount.format.jfr;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.SampledStacks;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The events that have stacks, each a metric of its own. The first that a recording has is its default. */
enum EventKind {
    EXECUTION("jdk.ExecutionSample"),
    CPU_TIME("jdk.CPUTimeSample"),
    WALL("profiler.WallClockSample"),
    NATIVE("jdk.NativeMethodSample"),
    ALLOCATION("jdk.ObjectAllocationSample", "weight", "bytes"),
    ALLOCATION_IN_TLAB("jdk.ObjectAllocationInNewTLAB", "tlabSize", "bytes"),
    ALLOCATION_OUTSIDE_TLAB("jdk.ObjectAllocationOutsideTLAB", "allocationSize", "bytes"),
    MONITOR_ENTER("jdk.JavaMonitorEnter", "duration", "nanoseconds"),
    PARK("jdk.ThreadPark", "duration", "nanoseconds");

    static final Map<String, EventKind> BY_EVENT =
            Stream.of(values()).collect(Collectors.toMap(kind -> kind.event, kind -> kind));

    private static final String SAMPLES = "samples";

    private final String event;
    private final String field;
    private final String unit;

    EventKind(String event) {
        this(event, SAMPLES, SAMPLES);
    }

    EventKind(String event, String field, String unit) {
        this.event = event;
        this.field = field;
        this.unit = unit;
    }

    Metric metric() {
        return new Metric(event, unit);
    }

    boolean countsSamples() {
        return unit.equals(SAMPLES);
    }

    long weight(Struct sample, Chunk chunk) {
        long value = Math.max(sample.number(field, countsSamples() ? 1 : 0), 0);
        return field.equals("duration") ? chunk.nanos(value) : value;
    }

    /** Bytes are scaled up from samples, and short waits are not recorded, so only history shows their noise. */
    Profile profile(SampledStacks.Weights weights) {
        return weights.profile(
                new Measure(JfrFormat.ID, event, unit, countsSamples() ? Accuracy.SAMPLED : Accuracy.MEASURED, 1),
                (weight, count) -> countsSamples() ? weight : UNKNOWN);
    }
}
