package dev.tripcount.diff;

import dev.tripcount.profile.FunctionCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Matches the functions of another run to those of one run, the head. Checks, comparisons, trends and mutes all use it.
 *
 * <p>A function's key is its {@link NormalForm}, plus {@link Folders} if its name is ambiguous. Equal keys are the same
 * function, except for {@link Renumbering}. Of the rest, those in {@link RenamedFiles} are paired, and any other is
 * new. {@link SiteMatcher} then pairs the sites within each pair of functions.
 */
public final class Identity {
    /** Two runs' keys side by side. {@code sameKey} has each base key's position in the head, or −1. */
    private record Overlap(Weights base, int[] sameKey, List<String> onlyBase, List<String> onlyHead) {
        static Overlap of(Weights base, Weights head) {
            String[] keys = head.keys();
            Overlap overlap = new Overlap(base, new int[base.keys().length], new ArrayList<>(), new ArrayList<>());
            int next = 0;
            for (int i = 0; i < base.keys().length; i++) {
                String key = base.keys()[i];
                while (next < keys.length && !key.equals(keys[next]) && key.compareTo(keys[next]) > 0) {
                    overlap.onlyHead.add(keys[next++]);
                }
                boolean same = next < keys.length && key.equals(keys[next]);
                overlap.sameKey[i] = same ? next++ : -1;
                if (!same) {
                    overlap.onlyBase.add(key);
                }
            }
            overlap.onlyHead.addAll(Arrays.asList(keys).subList(next, keys.length));
            return overlap;
        }

        boolean bothHaveOthers() {
            return !onlyBase.isEmpty() && !onlyHead.isEmpty();
        }
    }

    private final Comparison.Side side;
    private final Weights head;
    private final Renumbering renumbering;

    public Identity(Comparison.Side head) {
        this.side = head;
        this.head = head.weights();
        this.renumbering = new Renumbering(this.head);
    }

    /** Whether this key of the head is sure to mean the same function in any other run that has it. */
    public static boolean isStable(String key) {
        return NumberedKey.of(key) == null;
    }

    /**
     * Whether two stored keys name one function, for use when their runs are not loaded. A key without folders matches
     * every function of that name and file name, since a key gets its folders only once it has a namesake.
     */
    public static boolean same(String one, String other) {
        return one.equals(other) || one.equals(stem(other)) || other.equals(stem(one));
    }

    /** A key without its file. */
    public static String nameIn(String key) {
        return KeyParts.of(key).name();
    }

    /** The part shared by all keys that {@link #same} treats as equal to this one. */
    public static String stem(String key) {
        return KeyParts.withoutFolder(key);
    }

    /**
     * Another run's weights under the head's keys.
     *
     * @param whole the full run, loaded only if its stored keys lack the folders that distinguish same-named functions
     */
    public Weights translate(Weights stored, Supplier<Optional<Comparison.Side>> whole) {
        Overlap overlap = Overlap.of(stored, head);

        Optional<Comparison.Side> run = lacksFolders(overlap) ? whole.get() : Optional.empty();
        if (run.isPresent()) {
            return Weights.of(run.get().functions()).renamed(renames(run.get()));
        }
        return overlap.base().renamed(renames(overlap, key -> KeyParts.of(key).path()));
    }

    /** Another run's weights and total costs under the head's keys. */
    public Weights withTotals(Comparison.Side other) {
        Weights weights = Weights.withTotals(other.functions());
        return weights.renamed(renames(Overlap.of(weights, head), other::path));
    }

    private static boolean lacksFolders(Overlap overlap) {
        Set<String> namesakes = overlap.onlyHead().stream()
                .filter(KeyParts::hasFolder)
                .map(KeyParts::withoutFolder)
                .collect(Collectors.toSet());
        return !namesakes.isEmpty() && overlap.onlyBase().stream().anyMatch(namesakes::contains);
    }

    /** Another run's functions, by their keys in the head. */
    public Map<String, List<FunctionCounts>> counterparts(Comparison.Side other) {
        Map<String, String> renames = renames(other);
        List<FunctionCounts> functions = other.profile().functions();
        Map<String, List<FunctionCounts>> byKey = new HashMap<>();
        for (int i = 0; i < functions.size(); i++) {
            byKey.computeIfAbsent(renames.getOrDefault(other.key(i), other.key(i)), key -> new ArrayList<>(1))
                    .add(functions.get(i));
        }
        return byKey;
    }

    /** Maps another run's keys to the head's, for the functions whose key differs. */
    Map<String, String> renames(Comparison.Side other) {
        return renames(Overlap.of(other.weights(), head), other::path);
    }

    private Map<String, String> renames(Overlap first, UnaryOperator<String> path) {
        Overlap overlap = first;
        Map<String, String> all = Map.of();
        if (overlap.bothHaveOthers()) {
            all = Folders.match(overlap.onlyBase(), path, overlap.onlyHead(), side::path);
            overlap = renamed(overlap, all);
        }
        if (overlap.bothHaveOthers()) {
            Weights base = overlap.base();
            Map<String, String> files = RenamedFiles.match(
                    base, overlap.onlyBase(), head, overlap.onlyHead(), new CostDistance(base, head));
            all = chained(all, files);
            overlap = renamed(overlap, files);
        }
        return chained(all, renumbering.match(overlap.base(), overlap.sameKey()));
    }

    private Overlap renamed(Overlap overlap, Map<String, String> renames) {
        return renames.isEmpty() ? overlap : Overlap.of(overlap.base().renamed(renames), head);
    }

    private static Map<String, String> chained(Map<String, String> first, Map<String, String> then) {
        Map<String, String> both = new HashMap<>(then);
        first.values().forEach(both::remove);
        first.forEach((was, between) -> both.put(was, then.getOrDefault(between, between)));
        return both;
    }
}
