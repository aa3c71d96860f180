package dev.tripcount.production;

import dev.tripcount.profile.FunctionCounts;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What share of production's CPU each function takes, as the mean of some profiles. A function that none saw is unknown. */
public final class ProductionShares {

    static final ProductionShares NONE = new ProductionShares(List.of());

    private static final double LEAST_HOT = 0.01;
    private static final int MOST_UNTESTED = 10;

    /**
     * @param run one that has it
     * @param own with the library code that it calls
     * @param total with all its callees
     */
    public record Share(String run, String key, String name, double own, double total) {}

    record Entry(FunctionName name, Share share, boolean ofProject) {}

    private final Map<String, List<Entry>> byLastName;

    /** @param entries a function has one for each profile, each with its part of the mean */
    ProductionShares(List<Entry> entries) {
        this.byLastName = entries.stream()
                .collect(Collectors.groupingBy(entry -> entry.name().last()));
    }

    public boolean isEmpty() {
        return byLastName.isEmpty();
    }

    /** @param file where the function is, if that is known */
    public Optional<Share> of(String name, @Nullable String file) {
        FunctionName wanted = FunctionName.of(name, file);
        return byLastName.getOrDefault(wanted.last(), List.of()).stream()
                .filter(entry -> entry.name().fits(wanted))
                .map(Entry::share)
                .reduce(ProductionShares::plus);
    }

    private static Share plus(Share one, Share other) {
        return new Share(
                one.run(),
                one.key(),
                one.name(),
                Math.min(1, one.own() + other.own()),
                Math.min(1, one.total() + other.total()));
    }

    /** The project's hot functions that are not among some that ran, the hottest first. */
    List<Share> notAmong(Stream<FunctionCounts> ran) {
        Map<FunctionName, Share> hot = byLastName.values().stream()
                .flatMap(List::stream)
                .filter(Entry::ofProject)
                .collect(Collectors.toMap(Entry::name, Entry::share, ProductionShares::plus, HashMap::new));
        hot.values().removeIf(share -> share.own() < LEAST_HOT);
        // A closure is counted in the function around it by some formats, and has no name in others.
        hot.keySet()
                .removeIf(name ->
                        name.qualified().matches("(?s).*(?:\\.func\\d+(?:\\.\\d+)*|\\(anonymous\\)|\\$\\$Lambda.*)"));
        ran.takeWhile(function -> !hot.isEmpty())
                .filter(function ->
                        hot.keySet().stream().anyMatch(name -> function.name().contains(name.last())))
                .map(FunctionName::of)
                .forEach(name -> hot.keySet().removeIf(name::fits));
        return hot.values().stream()
                .sorted(Comparator.comparingDouble(share -> -share.own()))
                .limit(MOST_UNTESTED)
                .toList();
    }
}
