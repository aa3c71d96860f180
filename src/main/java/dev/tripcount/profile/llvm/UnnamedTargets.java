package dev.tripcount.profile.llvm;

import dev.tripcount.profile.Tally;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** LLVM has one name for every target outside the profiled code. Summed under it, a site's would look like one. */
public final class UnnamedTargets {
    public static final String NAME = "** External Symbol **";

    private UnnamedTargets() {}

    /** Numbers all but the busiest by rank, which is the only thing by which a merge can match them. */
    public static Tally keptApart(List<Tally.Item> values) {
        List<Tally.Item> items = new ArrayList<>(values);
        items.sort(Comparator.comparingLong(Tally.Item::count).reversed());
        int seen = 0;
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i).key().equals(NAME) && ++seen > 1) {
                items.set(i, new Tally.Item(NAME + " #" + seen, items.get(i).count()));
            }
        }
        return new Tally(items);
    }

    /** A value as LLVM spells it. */
    public static String unnumbered(String key) {
        return key.startsWith(NAME) ? NAME : key;
    }
}
