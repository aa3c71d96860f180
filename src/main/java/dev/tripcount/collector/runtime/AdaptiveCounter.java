package dev.tripcount.collector.runtime;

/**
 * The 16-bit counter of CPython's specialising interpreter (GH-93354). The high 12 bits count down to the next attempt to
 * specialise, and the low 4 hold an exponent. Once a site is specialised, all 16 count the misses still allowed.
 */
public final class AdaptiveCounter {
    public static final char MISSES_ALLOWED = 53;

    private static final int EXPONENT_BITS = 4;
    private static final int FIRST_EXPONENT = 5;
    private static final int LAST_EXPONENT = 12;

    private AdaptiveCounter() {}

    public static char start() {
        return waiting(FIRST_EXPONENT);
    }

    /** The counter after a failed attempt. */
    public static char backOff(char counter) {
        return waiting(Math.min(exponent(counter) + 1, LAST_EXPONENT));
    }

    public static char countDown(char counter) {
        return (char) (counter - (1 << EXPONENT_BITS));
    }

    public static int count(char counter) {
        return counter >>> EXPONENT_BITS;
    }

    public static int exponent(char counter) {
        return counter & ((1 << EXPONENT_BITS) - 1);
    }

    private static char waiting(int exponent) {
        return (char) ((((1 << exponent) - 1) << EXPONENT_BITS) | exponent);
    }
}
