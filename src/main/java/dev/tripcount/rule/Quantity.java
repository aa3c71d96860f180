package dev.tripcount.rule;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.text.Words;
import java.util.Locale;

/**
 * What a measure counts, which decides how small a change fails nothing, and how a change is worded. Counts are "work",
 * never "time": more events are not always slower.
 */
public enum Quantity {
    WORK(100, 100_000, "does", "work", "less"),
    TIME(100, 100_000, "takes", "time", "less"),
    BYTES(100_000, 100_000, "allocates", "bytes", "fewer"),
    OBJECTS(1_000, 10_000, "allocates", "objects", "fewer"),
    STATEMENTS(5, 3, "runs", "SQL statements", "fewer");

    private final long floor;
    private final long floorInOneTest;
    private final String verb;
    private final String noun;
    private final String less;

    Quantity(long floor, long floorInOneTest, String verb, String noun, String less) {
        this.floor = floor;
        this.floorInOneTest = floorInOneTest;
        this.verb = verb;
        this.noun = noun;
        this.less = less;
    }

    public static Quantity of(Measure measure) {
        String unit = measure.weightUnit().toLowerCase(Locale.ROOT);
        if ("sql_statements".equals(measure.metric())) {
            return STATEMENTS;
        }
        if (unit.contains("bytes")) {
            return BYTES;
        }
        if (unit.equals("objects") || String.valueOf(measure.metric()).endsWith("_objects")) {
            return OBJECTS;
        }
        return measure.accuracy() == Accuracy.EXACT ? WORK : TIME;
    }

    long floor() {
        return floor;
    }

    /** A smaller rise may be a cache, which is filled by whichever test runs first. */
    long floorInOneTest() {
        return floorInOneTest;
    }

    /** Such as "does 25% more work", or "takes an estimated 3.4 times the time". */
    public static String phrase(Measure measure, double before, double after) {
        Quantity it = of(measure);
        if (before == 0) {
            return it.verb + " " + it.noun + " for the first time";
        }
        double ratio = after / before;
        String size = ratio >= 2
                ? Words.number(Math.round(ratio * 10) / 10.0) + " times " + (it == TIME ? "as much" : "the")
                : Words.percent(Math.abs(ratio - 1)) + " " + (ratio < 1 ? it.less : "more");
        return it.verb + (measure.effectiveAccuracy() == Accuracy.EXACT ? " " : " an estimated ") + size + " "
                + it.noun;
    }
}
