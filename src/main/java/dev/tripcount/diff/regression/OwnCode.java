package dev.tripcount.diff.regression;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.FunctionWeight;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.text.Wildcards;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the project's own functions from those of runtimes and libraries, by their names, files and places in the stacks. */
final class OwnCode {
    private static final Pattern LIBRARY_NAME = Pattern.compile(String.join(
            "|",
            // The JVM's platforms, and what runs tests, benchmarks and servers.
            "(?:javax?|jakarta|jdk|sun|com[./]sun|kotlinx?|scala|clojure|groovy|junit|worker|io[./]netty)[./]",
            "org[./](?:junit|testng|gradle|openjdk|springframework|eclipse[./]jetty|apache[./](?:maven|catalina|coyote|tomcat))[./]",
            // Go's standard library.
            "(?:archive|bufio|bytes|cmp|compress|container|context|crypto|database|debug|encoding|errors|fmt|go|hash|html|image"
                    + "|index|internal|io|iter|log|maps|math|mime|net|os|path|reflect|regexp|runtime|slices|sort|strconv|strings"
                    + "|sync|syscall|testing|text|time|unicode|unique|vendor)[./]",
            "<?(?:std|core|alloc|__gnu_cxx)::",
            // What profilers write for the runtime: (garbage collector), [unknown], RegExp: a+.
            "\\((?!anonymous)|\\[|RegExp: |_start$|__libc_|start_thread$|clone3?$"));
    private static final Pattern LIBRARY_PLACE = Pattern.compile(
            "node:|node_modules/|(?:site|dist)-packages/|/lib/python\\d|<frozen |/usr/(?:local/)?(?:lib|include|go)|^/lib"
                    + "|/pkg/mod/|@v\\d|/vendor/|\\.cargo/|/rustc/|/gems/|_\\[k]$");
    private static final Pattern GENERATED = Pattern.compile("\\$\\$Lambda|\\$Proxy|LambdaForm\\$");
    /** The first two parts of a JVM method's package, if it has one. */
    private static final Pattern JVM_METHOD =
            Pattern.compile("((?:[a-z_]\\w*[./]){0,2})(?:[a-z_]\\w*[./])*[A-Z][\\w$]*\\.[\\w$<>]+(?:\\(.*|_\\[\\w]|)");
    /** A package in which fewer stacks than this start is no entry point: the profiler cut those stacks short. */
    private static final double LEAST_ENTRY_SHARE = 0.1;

    private final Relations run;
    private final List<String> patterns;
    private final Set<String> entryPackages = new HashSet<>();
    private final Map<String, Boolean> known = new HashMap<>();

    /** @param patterns of names or files that are the project's own, or with ! in front, that are not. The last that fits holds */
    OwnCode(Relations run, List<String> patterns) {
        this.run = run;
        this.patterns = patterns;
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
        for (int i = patterns.size() - 1; i >= 0; i--) {
            boolean excludes = patterns.get(i).startsWith("!");
            String pattern = patterns.get(i).substring(excludes ? 1 : 0);
            if (Wildcards.matches(pattern, symbol.name())
                    || (symbol.file() != null && Wildcards.matches(pattern, symbol.file()))) {
                return !excludes && !GENERATED.matcher(symbol.name()).find();
            }
        }
        if (isLibrary(symbol)) {
            return false;
        }
        Matcher method = JVM_METHOD.matcher(symbol.name());
        return entryPackages.isEmpty()
                || symbol.file() != null
                || !method.matches()
                || entryPackages.contains(method.group(1));
    }

    private boolean isLibrary(Symbol symbol) {
        // V8 gives its built-in functions no file.
        boolean builtIn =
                symbol.file() == null && run.profile().measure().format().equals("cpuprofile");
        return builtIn
                || LIBRARY_NAME.matcher(symbol.name()).lookingAt()
                || GENERATED.matcher(symbol.name()).find()
                || LIBRARY_PLACE.matcher(symbol.name()).find()
                || LIBRARY_PLACE.matcher(requireNonNullElse(symbol.file(), "")).find()
                || LIBRARY_PLACE
                        .matcher(requireNonNullElse(symbol.object(), ""))
                        .find();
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
            if ((driven || !entered[node]) && !libraries.computeIfAbsent(function, unknown -> isLibrary(symbol))) {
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
