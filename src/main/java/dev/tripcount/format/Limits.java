package dev.tripcount.format;

import dev.tripcount.profile.text.Words;

/**
 * How much a reader takes before it refuses a file.
 *
 * @param entries functions, branches, loops, blocks and indirect call sites together
 * @param memory the estimated bytes that one profile may take on the heap
 * @param nameLength in characters, for names and locations
 * @param nesting the depth of JSON objects and arrays
 */
public record Limits(long unpackedBytes, long entries, long memory, int nameLength, int nesting) {
    public static final long MIB = 1 << 20;

    /** Sized so that a profile, the one that it is merged with and the server all fit in a heap. */
    public static Limits forHeap(long heapBytes) {
        return new Limits(2048 * MIB, heapBytes / 400, heapBytes * 3 / 5, 65_536, 1_000);
    }

    public static Limits defaults() {
        return forHeap(Runtime.getRuntime().maxMemory());
    }

    Limits withUnpackedBytes(long bytes) {
        return new Limits(bytes, entries, memory, nameLength, nesting);
    }

    public static String describe(long bytes) {
        return bytes >= MIB ? Words.number((double) bytes / MIB) + " MiB" : Words.count(bytes, "byte");
    }
}
