package dev.tripcount.profile.text;

import dev.tripcount.profile.ProfileException;

/** Checks a setting against its allowed values. */
public final class Range {
    private Range() {}

    public static void atLeast(long low, String name, long value) {
        atLeast((double) low, name, (double) value);
    }

    public static void atLeast(double low, String name, double value) {
        if (!(value >= low) || Double.isInfinite(value)) {
            throw new ProfileException(name + " must be at least " + Words.number(low) + ", not " + plain(value) + ".");
        }
    }

    private static String plain(double value) {
        return String.valueOf(value).replaceFirst("\\.0$", "");
    }

    public static void between(double low, double high, String name, double value) {
        if (!(value >= low && value <= high)) {
            throw new ProfileException(name + " must be from " + Words.number(low) + " to " + Words.number(high)
                    + ", not " + plain(value) + ".");
        }
    }
}
