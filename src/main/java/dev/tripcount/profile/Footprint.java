package dev.tripcount.profile;

import java.util.List;

/** Estimates the bytes that a profile takes on the heap. */
public final class Footprint {
    /** An entry and its key's string, apart from the characters. */
    public static final int ENTRY = 110;
    /** The same for a call site or a target. */
    public static final int DETAIL = 70;

    public static final int BUCKET = 44;

    private Footprint() {}

    public static long of(Profile profile) {
        long bytes = profile.header().metadata().length()
                + (long) BUCKET * profile.stacks().size()
                + (long) DETAIL * profile.stacks().frames().size();
        for (List<? extends Keyed<?>> section : List.of(
                profile.functions(),
                profile.branches(),
                profile.loops(),
                profile.counters().isEmpty() ? profile.blocks() : List.<Block>of(),
                profile.indirectCalls(),
                profile.callCosts())) {
            bytes += section.stream()
                    .mapToLong(entry -> ENTRY + entry.key().length())
                    .sum();
        }
        // A record stands for itself and for its counters' blocks, which may not have been made yet.
        for (CounterRecord record : profile.counters()) {
            bytes += (record.counters().length + 2L) * (ENTRY + record.name().length());
        }
        bytes += profile.functions().stream()
                .mapToLong(function -> of(function.callSites()))
                .sum();
        bytes += profile.indirectCalls().stream()
                .mapToLong(site -> of(site.targets()))
                .sum();
        return bytes
                + profile.loops().stream()
                        .mapToLong(loop -> loop.histogram() == null
                                ? 0
                                : (long) BUCKET * loop.histogram().buckets().size())
                        .sum();
    }

    private static long of(Tally tally) {
        long bytes = DETAIL;
        for (Tally.Item item : tally.items()) {
            bytes += DETAIL + item.key().length();
        }
        return bytes;
    }
}
