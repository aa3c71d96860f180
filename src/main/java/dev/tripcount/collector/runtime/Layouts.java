package dev.tripcount.collector.runtime;

/** Object sizes as on a 64-bit JVM with compressed references, whatever the actual JVM. Classes are given by number. */
public final class Layouts {
    private static final int MOST_TYPES = 1 << 17;
    private static final int HEADER = 12;
    private static final int DEEPEST = 100;

    /** Each element is set once, so the JIT treats it as a constant. */
    private static final int[] SIZES = new int[MOST_TYPES];

    private static final int[] FIELD_BYTES = new int[MOST_TYPES];
    private static final int[] SUPERCLASSES = new int[MOST_TYPES];

    private Layouts() {}

    /** Number 0 is {@code Object}, and stands for any class that has no number of its own. */
    public static int numberOrZero(int number) {
        return number < MOST_TYPES ? number : 0;
    }

    public static void declare(int type, int superclass, int fieldBytes) {
        FIELD_BYTES[type] = fieldBytes;
        SUPERCLASSES[type] = superclass;
    }

    static int size(int type) {
        int size = SIZES[type];
        return size == 0 ? sumSlowly(type) : size;
    }

    private static int sumSlowly(int type) {
        int size = HEADER;
        for (int at = type, depth = 0; at != 0 && depth < DEEPEST; at = SUPERCLASSES[at], depth++) {
            size += FIELD_BYTES[at];
        }
        SIZES[type] = (size + 7) & ~7;
        return SIZES[type];
    }
}
