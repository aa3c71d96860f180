package dev.tripcount.collector;

import static java.util.Objects.requireNonNull;

/** Marks a part of a program as a workload of its own, as a test is. Without the agent it only runs the code. */
public final class Region {
    private Region() {}

    /** Runs of one name are summed. A region inside another is taken out of that one. */
    public static void run(String name, Runnable work) {
        begin(requireNonNull(name));
        try {
            work.run();
        } finally {
            end();
        }
    }

    /** The agent fills these two in. */
    @SuppressWarnings("unused")
    private static void begin(String name) {}

    private static void end() {}
}
