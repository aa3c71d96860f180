package dev.tripcount.profile;

import org.jspecify.annotations.Nullable;

/** Arithmetic on counts: non-negative 64-bit numbers, any of which may be {@link #UNKNOWN}. */
public final class Counts {
    /** A sentinel rather than a boxed null, since a profile holds millions of counts. */
    public static final long UNKNOWN = -1;

    private Counts() {}

    public static boolean known(long count) {
        return count >= 0;
    }

    public static @Nullable Long orNull(long count) {
        return known(count) ? count : null;
    }

    public static long of(@Nullable Long count) {
        return count == null ? UNKNOWN : count;
    }

    /** The sum, which is unknown if either part is. */
    public static long add(long left, long right) {
        if (!known(left) || !known(right)) {
            return UNKNOWN;
        }
        long sum = left + right;
        if (sum < 0) {
            throw new CountOverflowException();
        }
        return sum;
    }

    /** The sum of what was recorded, which is unknown only if both parts are. */
    public static long addKnown(long left, long right) {
        return known(left) && known(right) ? add(left, right) : Math.max(left, right);
    }

    public static long max(long left, long right) {
        return known(left) && known(right) ? Math.max(left, right) : UNKNOWN;
    }

    public static long min(long left, long right) {
        return known(left) && known(right) ? Math.min(left, right) : UNKNOWN;
    }

    /** 0 when the divisor is 0. */
    public static @Nullable Double ratio(long dividend, long divisor) {
        if (!known(dividend) || !known(divisor)) {
            return null;
        }
        return divisor == 0 ? 0.0 : (double) dividend / (double) divisor;
    }
}
