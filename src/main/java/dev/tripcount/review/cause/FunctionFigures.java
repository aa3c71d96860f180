package dev.tripcount.review.cause;

import dev.tripcount.diff.Comparison;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.source.lines.AnnotatedRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's figures for each line, by the keys that its functions have in the head. */
final class FunctionFigures {
    private final Profile profile;
    private final AnnotatedRun annotated;
    private final ToLongFunction<LineCost> weight;
    private final double divisor;

    /** A profile may split a function into several, such as f and f.part.0, or py-spy's f on each line. */
    private final Map<String, List<FunctionCounts>> members = new HashMap<>();

    FunctionFigures(Comparison.Side keys, AnnotatedRun annotated, ToLongFunction<LineCost> weight, double divisor) {
        this.profile = keys.analysis().profile();
        this.annotated = annotated;
        this.weight = weight;
        this.divisor = divisor;
        for (int i = 0; i < profile.functions().size(); i++) {
            members.computeIfAbsent(keys.key(i), key -> new ArrayList<>(1))
                    .add(profile.functions().get(i));
        }
    }

    /**
     * This run's key for another run's function. A function that moved to another file and changed its cost is matched
     * by name alone.
     */
    String counterpart(String identity, FunctionCounts function, FunctionFigures other) {
        if (members.containsKey(identity)) {
            return identity;
        }
        List<String> gone = members.entrySet().stream()
                .filter(it ->
                        it.getValue().get(0).name().equals(function.name()) && !other.members.containsKey(it.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        return gone.size() == 1 ? gone.get(0) : identity;
    }

    /** The file that defines the function, as opposed to files whose code was inlined into it. */
    @Nullable
    String ownFile(String identity) {
        return members.getOrDefault(identity, List.of()).stream()
                .map(function -> SourceLine.of(function.symbol(), profile.measure()))
                .filter(Objects::nonNull)
                .map(SourceLine::file)
                .findFirst()
                .orElse(null);
    }

    /** By file and line. */
    Map<String, NavigableMap<Integer, Double>> of(String identity) {
        Map<String, NavigableMap<Integer, Double>> figures = new TreeMap<>();
        members.getOrDefault(identity, List.of()).stream()
                .flatMap(this::groups)
                .distinct()
                .forEach(group -> {
                    NavigableMap<Integer, Double> lines =
                            figures.computeIfAbsent(group.file(), file -> new TreeMap<>());
                    group.lines()
                            .forEach(line -> lines.merge(
                                    line.line(),
                                    (double) Math.max(0, weight.applyAsLong(line)) / divisor,
                                    Double::sum));
                });
        return figures;
    }

    /** Coverage tools sum a template's lines over its instances, and so only one instance has the lines. */
    private Stream<FunctionLines> groups(FunctionCounts function) {
        Symbol own = function.symbol();
        if (annotated.lines().costed() || !annotated.lines().of(function.key()).isEmpty() || own.line() == 0) {
            return annotated.lines().of(function.key()).stream();
        }
        return profile.functions().stream()
                .filter(other -> other.symbol().line() == own.line()
                        && Objects.equals(other.symbol().file(), own.file()))
                .flatMap(other -> annotated.lines().of(other.key()).stream());
    }
}
