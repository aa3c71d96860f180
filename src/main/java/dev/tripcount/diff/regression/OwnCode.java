package dev.tripcount.diff.regression;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.location.LibraryCode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the project's own functions from those of runtimes and libraries, by their names, files and places in the stacks. */
final class OwnCode {
    /** The first two parts of a JVM method's package, if it has one. */
    private static final Pattern JVM_METHOD =
            Pattern.compile("((?:[a-z_]\\w*[./]){0,2})(?:[a-z_]\\w*[./])*[A-Z][\\w$]*\\.[\\w$<>]+(?:\\(.*|_\\[\\w]|)");
    /** A package in which fewer stacks than this start is no entry point: the profiler cut those stacks short. */
    private static final double LEAST_ENTRY_SHARE = 0.1;

    private final Relations run;
    private final LibraryCode libraryCode;
    private final Set<String> entryPackages = new HashSet<>();
    private final Map<String, Boolean> known = new HashMap<>();

    /** @param patterns as {@link LibraryCode} takes them */
    OwnCode(Relations run, List<String> patterns) {
        this.run = run;
        this.libraryCode = new LibraryCode(run.profile().measure(), patterns);
        findEntryPackages(run.profile());
    }

    boolean has(String key) {
        return known.computeIfAbsent(key, unknown -> {
            FunctionWeight weight = run.function(key);
            FunctionCounts function = weight == null ? null : run.profile().function(weight.functionKey());
            return has(function == null ? Symbol.named(key) : function.symbol());
        });
    }

    /** The costs that a change to the project could raise: its own functions', and what the largest of those call. */
    Predicate<Cost> suspects(Shifts shifts) {
        Predicate<String> large = key -> shifts.level(Cost.total(key)).value() > Sensitivity.LARGEST_SHARE;
        return cost -> has(cost.key())
                ? cost.inclusive() != large.test(cost.key())
                : cost.inclusive() && run.callers(cost.key()).keySet().stream().anyMatch(large.and(this::has));
    }

    private boolean has(Symbol symbol) {
        Optional<Boolean> set = libraryCode.bySetting(symbol);
        if (set.isPresent() || libraryCode.byName(symbol)) {
            return !set.orElse(true);
        }
        Matcher method = JVM_METHOD.matcher(symbol.name());
        return entryPackages.isEmpty()
                || symbol.file() != null
                || !method.matches()
                || entryPackages.contains(method.group(1));
    }

    /** A JVM's libraries have no folder to be told by, but they are entered from the project's code, and not the other way. */
    private void findEntryPackages(Profile profile) {
        Stacks stacks = profile.stacks();
        int[] functions = stacks.functionsOfFrames(profile.functions());
        long[] totals = stacks.totals();
        double all = Arrays.stream(stacks.weights()).asDoubleStream().sum();
        boolean[] entered = new boolean[stacks.size()];
        Map<Integer, Boolean> libraries = new HashMap<>();
        Map<String, Double> weights = new HashMap<>();
        for (int node = 0; node < stacks.size(); node++) {
            int parent = stacks.parents()[node];
            entered[node] = parent != Stacks.ROOT && entered[parent];
            int function = functions[stacks.frameIds()[node]];
            Symbol symbol = profile.functions().get(function).symbol();
            // A driver that hands nearly the whole run to one library is there to measure it.
            boolean driven = (double) totals[node] > Culprits.NEARLY_ALL * all;
            if ((driven || !entered[node])
                    && !libraries.computeIfAbsent(function, unknown -> libraryCode.byName(symbol))) {
                Matcher method = JVM_METHOD.matcher(symbol.name());
                if (method.matches()) {
                    entered[node] = true;
                    weights.merge(method.group(1), (double) totals[node], Double::sum);
                }
            }
        }
        weights.forEach((name, weight) -> {
            if (weight >= LEAST_ENTRY_SHARE * all) {
                entryPackages.add(name);
            }
        });
    }
}
