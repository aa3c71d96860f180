package dev.tripcount.profile.text;

import java.util.Map;
import java.util.Set;

/** The unit in which people read an amount: a time or a size in one that suits it, and a count as it is. */
public record Scale(double divisor, String unit) {

    private static final Map<String, Double> NANOSECONDS = Map.of(
            "nanoseconds",
            1.0,
            "microseconds",
            1e3,
            "milliseconds",
            1e6,
            "seconds",
            1e9,
            "Time_(10ns)",
            10.0,
            "Time_(µs)",
            1e3);
    private static final Set<String> BYTES = Set.of("bytes", "Memory_(bytes)");

    /** Whether amounts in a unit are written with a unit of their own, such as ms or MiB. */
    public static boolean adapts(String unit) {
        return NANOSECONDS.containsKey(unit) || BYTES.contains(unit);
    }

    /** @param size the largest amount that it is for */
    public static Scale of(String unit, double size) {
        if (BYTES.contains(unit)) {
            return fitting(Math.abs(size), 1, 1024, "bytes", "KiB", "MiB", "GiB", "TiB");
        }
        Double nanoseconds = NANOSECONDS.get(unit);
        return nanoseconds == null
                ? new Scale(1, MetricNames.inWords(unit))
                : fitting(Math.abs(size), 1 / nanoseconds, 1000, "ns", "µs", "ms", "s");
    }

    public static Scale fitting(double size, double smallest, int step, String... units) {
        int unit = 0;
        double divisor = smallest;
        for (; size / divisor >= step && unit < units.length - 1; unit++) {
            divisor *= step;
        }
        return new Scale(divisor, units[unit]);
    }

    public double apply(Number value) {
        return value.doubleValue() / divisor;
    }

    public String amount(double value) {
        return Words.number(apply(value)) + " " + unit;
    }

    /** Such as 1.2 → 3.4 MiB. */
    public static String change(double before, double after, String unit) {
        Scale scale = of(unit, Math.max(before, after));
        return Words.number(scale.apply(before)) + " → " + scale.amount(after);
    }
}
