package dev.tripcount.profile.location;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Site;
import java.util.List;

/** Finds the function of each location in a section. */
public final class Owners {
    private Owners() {}

    /** A function's sites, and those of any other whose key starts with its key and a colon. */
    public static <T extends Site<?>> List<T> sitesNear(FunctionCounts function, List<T> sites) {
        return sites.subList(
                Keyed.firstNotBefore(sites, function.key() + ":"), Keyed.firstNotBefore(sites, function.key() + ";"));
    }

    /**
     * For each site, what {@link Profile#ownerIndex} gives. Both lists are sorted, so one pass does it: the keys that
     * start a location sort before it, and stay on a stack until a location no longer starts with them.
     */
    public static int[] of(List<FunctionCounts> functions, List<? extends Site<?>> sites) {
        int[] owners = new int[sites.size()];
        int[] open = new int[functions.size()];
        int depth = 0;
        int next = 0;
        for (int i = 0; i < owners.length; i++) {
            String location = sites.get(i).location();
            while (depth > 0
                    && !location.startsWith(functions.get(open[depth - 1]).key())) {
                depth--;
            }
            for (; next < functions.size() && functions.get(next).key().compareTo(location) <= 0; next++) {
                if (location.startsWith(functions.get(next).key())) {
                    open[depth++] = next;
                }
            }
            int candidate = depth - 1;
            while (candidate >= 0
                    && !location.startsWith(
                            ":", functions.get(open[candidate]).key().length())) {
                candidate--;
            }
            owners[i] = candidate < 0 ? -1 : open[candidate];
        }
        return owners;
    }
}
