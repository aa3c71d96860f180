package dev.tripcount.diff;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Owners;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Pairs the sites of two profiles although an edit has shifted their lines or offsets: by exact location, then by
 * position in the same function, then by function and block, then by order within the function.
 */
public final class SiteMatcher {
    private static final Pattern NUMBER = Pattern.compile("0x[0-9a-f]+|\\d+");

    private record Placed<T>(T site, String function, String position, String order) {}

    private SiteMatcher() {}

    public static <T extends Site<T>> Matches<T> match(Profile base, Profile head, Function<Profile, List<T>> section) {
        return match(base.functions(), section.apply(base), head.functions(), section.apply(head));
    }

    public static <T extends Site<T>> Matches<T> match(
            List<FunctionCounts> baseFunctions, List<T> base, List<FunctionCounts> headFunctions, List<T> head) {
        Matches<T> exact = Matches.byKey(base, head);
        if (exact.onlyBase().isEmpty() || exact.onlyHead().isEmpty()) {
            return exact;
        }
        List<Placed<T>> left = place(baseFunctions, exact.onlyBase());
        List<Placed<T>> right = place(headFunctions, exact.onlyHead());
        List<Matches.Pair<T>> pairs = new ArrayList<>();
        pairWithin(placed -> placed.function() + "\n" + placed.position(), left, right, pairs);
        pairWithin(placed -> placed.function() + "\n" + block(placed.position()), left, right, pairs);
        pairWithin(Placed::function, left, right, pairs);
        return new Matches<>(
                exact.pairs().plus(Changes.of(pairs)),
                left.stream().map(Placed::site).toList(),
                right.stream().map(Placed::site).toList());
    }

    private static <T extends Site<T>> List<Placed<T>> place(List<FunctionCounts> functions, List<T> sites) {
        int[] owners = Owners.of(functions, sites);
        List<Placed<T>> placed = new ArrayList<>(sites.size());
        for (int i = 0; i < owners.length; i++) {
            T site = sites.get(i);
            FunctionCounts owner = owners[i] < 0 ? null : functions.get(owners[i]);
            String position =
                    owner == null ? "" : site.location().substring(owner.key().length() + 1);
            placed.add(new Placed<>(
                    site, owner == null ? site.location() : NormalForm.of(owner), position, sortable(position)));
        }
        placed.sort(Comparator.comparing(Placed::order));
        return placed;
    }

    private static String block(String position) {
        return position.substring(0, Math.max(0, position.lastIndexOf(':')));
    }

    /** Puts each number's length before it, so that line 9 sorts before line 10. */
    private static String sortable(String position) {
        return NUMBER.matcher(position)
                .replaceAll(number -> (char) ('a' + Math.min(number.group().length(), 25)) + number.group());
    }

    /** Pairs groups in order, but only those of equal size: in any other, a pair would be a guess. */
    private static <T> void pairWithin(
            Function<Placed<T>, String> group,
            List<Placed<T>> left,
            List<Placed<T>> right,
            List<Matches.Pair<T>> pairs) {
        Map<String, List<Placed<T>>> rightGroups = right.stream().collect(Collectors.groupingBy(group));
        Set<Placed<T>> paired = Collections.newSetFromMap(new IdentityHashMap<>());
        left.stream()
                .collect(Collectors.groupingBy(group, TreeMap::new, Collectors.toList()))
                .forEach((name, lefts) -> {
                    List<Placed<T>> rights = rightGroups.getOrDefault(name, List.of());
                    for (int i = 0; lefts.size() == rights.size() && i < lefts.size(); i++) {
                        pairs.add(new Matches.Pair<>(
                                lefts.get(i).site(), rights.get(i).site()));
                        paired.add(lefts.get(i));
                        paired.add(rights.get(i));
                    }
                });
        left.removeIf(paired::contains);
        right.removeIf(paired::contains);
    }
}
