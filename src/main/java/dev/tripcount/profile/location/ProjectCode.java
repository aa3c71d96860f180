package dev.tripcount.profile.location;

import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the project's own functions from those of runtimes and libraries, by their names, files and places in the stacks. */
public final class ProjectCode {
    /** The first two parts of a JVM method's package, if it has one. */
    private static final Pattern JVM_METHOD = Pattern.compile(
            "((?:[a-z_]\\w*[./]){0,2})(?:[a-z_]\\w*[./]){0,50}[A-Z][\\w$]*\\.[\\w$<>]+(?:\\(.*|_\\[\\w]|)");
    /** A package in which fewer stacks than this start is no entry point: the profiler cut those stacks short. */
    private static final double LEAST_ENTRY_SHARE = 0.1;

    private static final double NEARLY_ALL = 0.9;

    private final LibraryCode libraryCode;

    /** Such a profile has charged libraries to the project's functions, whatever their packages are called. */
    private final boolean hasTests;

    private final Set<String> entryPackages = new HashSet<>();

    /** @param patterns as {@link LibraryCode} takes them */
    public ProjectCode(Profile profile, List<String> patterns) {
        this.libraryCode = new LibraryCode(profile.measure(), patterns);
        this.hasTests = !profile.tests().isEmpty();
        findEntryPackages(profile);
    }

    public boolean has(Symbol symbol) {
        Optional<Boolean> set = libraryCode.bySetting(symbol);
        if (set.isPresent() || (!hasTests && libraryCode.byName(symbol))) {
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
            boolean driven = (double) totals[node] > NEARLY_ALL * all;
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
