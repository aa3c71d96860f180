package dev.tripcount.profile.text;

import java.util.Map;

/** What people call the metrics and units that tools have codes for. */
public final class MetricNames {

    private static final Map<String, String> WORDS = Map.ofEntries(
            Map.entry("Ir", "instructions"),
            Map.entry("Dr", "data reads"),
            Map.entry("Dw", "data writes"),
            Map.entry("I1mr", "L1 instruction misses"),
            Map.entry("D1mr", "L1 read misses"),
            Map.entry("D1mw", "L1 write misses"),
            Map.entry("ILmr", "last-level instruction misses"),
            Map.entry("DLmr", "last-level read misses"),
            Map.entry("DLmw", "last-level write misses"),
            Map.entry("Bc", "conditional branches"),
            Map.entry("Bcm", "mispredicted branches"),
            Map.entry("Bi", "indirect jumps"),
            Map.entry("Bim", "mispredicted indirect jumps"),
            Map.entry("Ge", "bus events"),
            Map.entry("count", "events"),
            Map.entry("cpu", "CPU time"),
            Map.entry("alloc_space", "allocated bytes"),
            Map.entry("alloc_objects", "allocated objects"),
            Map.entry("inuse_space", "bytes in use"),
            Map.entry("inuse_objects", "objects in use"),
            Map.entry("sql_statements", "SQL statements"),
            Map.entry("jdk.ExecutionSample", "CPU samples"),
            Map.entry("jdk.CPUTimeSample", "CPU time samples"),
            Map.entry("profiler.WallClockSample", "wall-clock samples"),
            Map.entry("jdk.NativeMethodSample", "samples in native code"),
            Map.entry("jdk.MethodTiming", "timed methods"),
            Map.entry("jdk.ObjectAllocationSample", "allocated bytes"),
            Map.entry("jdk.ObjectAllocationInNewTLAB", "bytes in new TLABs"),
            Map.entry("jdk.ObjectAllocationOutsideTLAB", "bytes outside TLABs"),
            Map.entry("jdk.JavaMonitorEnter", "time blocked on locks"),
            Map.entry("jdk.ThreadPark", "time parked"));

    private MetricNames() {}

    public static String inWords(String code) {
        return WORDS.getOrDefault(code, code.matches("[a-z]+(?:_[a-z]+)+") ? code.replace('_', ' ') : code);
    }
}
