package dev.tripcount.profile.analysis;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Tally;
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
                profile.producerRecords().holdBlocks() ? List.<Block>of() : profile.blocks(),
                profile.indirectCalls(),
                profile.callCosts())) {
            bytes += section.stream()
                    .mapToLong(entry -> ENTRY + entry.key().length())
                    .sum();
        }
        bytes += profile.producerRecords().footprint()
                + (long) ENTRY
                        * (profile.inlinedSites().size() + profile.directCalls().size());
        bytes += profile.functions().stream()
                .mapToLong(function -> of(function.callSites()))
                .sum();
        bytes += profile.tests().stream()
                .mapToLong(test -> ENTRY + test.key().length() + 12L * test.costs().length)
                .sum();
        bytes += profile.lines().stream()
                .mapToLong(group -> DETAIL + (long) BUCKET * group.lines().size())
                .sum();
        for (Parts.Table table : profile.parts().tables()) {
            bytes += table.keys().length
                    + (long) ENTRY * table.parts().size()
                    + table.pages().stream().mapToLong(page -> page.length).sum();
        }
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
