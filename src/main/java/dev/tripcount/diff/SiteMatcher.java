package dev.tripcount.diff;

import dev.tripcount.diff.source.Edits;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.location.Owners;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Pairs the sites (branches, loops and indirect calls) of two profiles, even if an edit shifted their lines or offsets.
 * Equal locations are trusted only in a function whose sites all match, and whose file is not known to have changed.
 * The sites of any other function are aligned together by {@link FunctionSites}.
 */
public final class SiteMatcher {
    /** @param key gives the key of the function at an index */
    private record Run<T extends Site<T>>(
            Locations locations, List<FunctionCounts> functions, IntFunction<String> key, List<T> sites) {
        void addOwners(List<T> some, Set<String> keys) {
            IntStream.of(Owners.of(functions, some))
                    .filter(owner -> owner >= 0)
                    .distinct()
                    .forEach(owner -> keys.add(key.apply(owner)));
        }

        private FunctionSites.Owned<T> owned(FunctionCounts owner, T site) {
            return new FunctionSites.Owned<>(owner, site, locations.of(site, owner));
        }

        /** Puts the sites of the given functions in {@code taken}, by function key, and returns the remaining sites. */
        List<T> without(Set<String> keys, Map<String, List<FunctionSites.Owned<T>>> taken) {
            BitSet near = new BitSet();
            for (int i = 0; i < functions.size(); i++) {
                if (keys.contains(key.apply(i))) {
                    String own = functions.get(i).key();
                    near.set(Keyed.firstNotBefore(sites, own + ":"), Keyed.firstNotBefore(sites, own + ";"));
                }
            }
            int[] positions = near.stream().toArray();
            int[] owners = Owners.of(
                    functions, IntStream.of(positions).mapToObj(sites::get).toList());
            List<T> rest = new ArrayList<>(sites.size());
            int from = 0;
            for (int i = 0; i < positions.length; i++) {
                if (keys.contains(key.apply(owners[i]))) {
                    taken.computeIfAbsent(key.apply(owners[i]), added -> new ArrayList<>())
                            .add(owned(functions.get(owners[i]), sites.get(positions[i])));
                    rest.addAll(sites.subList(from, positions[i]));
                    from = positions[i] + 1;
                }
            }
            rest.addAll(sites.subList(from, sites.size()));
            return rest;
        }
    }

    private SiteMatcher() {}

    /** @param base already in the head's keys */
    static <T extends Site<T>> Matches<T> match(
            Comparison.Side base, Comparison.Side head, Edits edits, Function<Profile, List<T>> section) {
        Set<String> suspect = new HashSet<>(base.renames().keySet());
        suspect.addAll(base.renames().values());
        List<FunctionCounts> functions = section.apply(head.profile()).isEmpty()
                ? List.of()
                : head.profile().functions();
        for (int i = 0; i < functions.size(); i++) {
            if (isInEditedFile(functions.get(i), edits)) {
                suspect.add(head.key(i));
            }
        }
        return match(
                new Run<>(
                        new Locations(base.profile()),
                        base.profile().functions(),
                        base::key,
                        section.apply(base.profile())),
                new Run<>(
                        new Locations(head.profile()),
                        head.profile().functions(),
                        head::key,
                        section.apply(head.profile())),
                suspect,
                edits);
    }

    /** Pairs the sites of one function, which each run may split into parts or name differently. */
    public static <T extends Site<T>> Matches<T> match(
            Locations locations,
            List<FunctionCounts> baseFunctions,
            List<T> base,
            List<FunctionCounts> headFunctions,
            List<T> head,
            Edits edits) {
        boolean edited = headFunctions.stream().anyMatch(function -> isInEditedFile(function, edits));
        return match(
                new Run<>(locations, baseFunctions, i -> "", base),
                new Run<>(locations, headFunctions, i -> "", head),
                edited ? Set.of("") : Set.of(),
                edits);
    }

    private static boolean isInEditedFile(FunctionCounts function, Edits edits) {
        String file = function.symbol().file();
        return file != null && edits.touch(file);
    }

    private static <T extends Site<T>> Matches<T> match(Run<T> base, Run<T> head, Set<String> suspect, Edits edits) {
        Matches<T> exact = Matches.byKey(base.sites(), head.sites());
        if (base.sites().isEmpty()
                || head.sites().isEmpty()
                || (suspect.isEmpty()
                        && exact.onlyBase().isEmpty()
                        && exact.onlyHead().isEmpty())) {
            return exact;
        }
        Set<String> edited = new HashSet<>(suspect);
        base.addOwners(exact.onlyBase(), edited);
        head.addOwners(exact.onlyHead(), edited);
        Map<String, List<FunctionSites.Owned<T>>> before = new HashMap<>();
        Map<String, List<FunctionSites.Owned<T>>> after = new HashMap<>();
        Matches<T> rest = Matches.byKey(base.without(edited, before), head.without(edited, after));
        FunctionSites<T> sites = new FunctionSites<>(rest, edits);
        for (String function : new TreeSet<>(edited)) {
            sites.pair(before.getOrDefault(function, List.of()), after.getOrDefault(function, List.of()));
        }
        return sites.matches();
    }
}
