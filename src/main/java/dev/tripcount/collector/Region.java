package dev.tripcount.collector;

import static java.util.Objects.requireNonNull;

/** Marks a part of a program as its own workload, like a test. Without the agent it only runs the code. */
public final class Region {
    private Region() {}

    /** Regions with the same name are summed. A nested region's work is excluded from the outer one. */
    public static void run(String name, Runnable work) {
        begin(requireNonNull(name));
        try {
            work.run();
        } finally {
            end();
        }
    }

    /** The agent supplies the bodies of these two methods. */
    @SuppressWarnings("unused")
    private static void begin(String name) {}

    private static void end() {}
}
