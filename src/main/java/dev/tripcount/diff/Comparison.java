package dev.tripcount.diff;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.source.Edits;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Thresholds;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed from a base profile to a head profile. */
public final class Comparison {
    /**
     * One side of a comparison: a profile, the keys that {@link Identity} gives its functions, and the units of work
     * that its counts are divided by.
     */
    public static final class Side {
        private final Analysis analysis;
        private final List<FunctionWeight> functions;
        private final double work;
        private final Map<String, String> renames;
        /** The run whose function keys this side uses. */
        private final Analysis keysOf;

        /** Each function's key in its own run, computed on first use. */
        private final AtomicReference<String @Nullable []> ownKeys;

        /** @param functions as {@link FunctionWeight#of} gives them */
        public Side(Analysis analysis, List<FunctionWeight> functions, double work) {
            this(analysis, functions, work, Map.of(), analysis, new AtomicReference<>());
        }

        public Side(Analysis analysis, double work) {
            this(analysis, FunctionWeight.of(analysis), work);
        }

        private Side(
                Analysis analysis,
                List<FunctionWeight> functions,
                double work,
                Map<String, String> renames,
                Analysis keysOf,
                AtomicReference<String @Nullable []> ownKeys) {
            this.analysis = analysis;
            this.functions = functions;
            this.work = work;
            this.renames = renames;
            this.keysOf = keysOf;
            this.ownKeys = ownKeys;
        }

        public Analysis analysis() {
            return analysis;
        }

        /** Sorted by key. */
        public List<FunctionWeight> functions() {
            return functions;
        }

        public double work() {
            return work;
        }

        public Side withWork(double other) {
            return new Side(analysis, functions, other, renames, keysOf, ownKeys);
        }

        /** The same run, with every function that the head also has renamed to the head's key. */
        @SuppressWarnings("ReferenceEquality")
        public Side inKeysOf(Side head) {
            if (keysOf == head.keysOf) {
                return this;
            }
            List<FunctionWeight> own = renames.isEmpty() ? functions : FunctionWeight.of(analysis);
            Map<String, String> found = new Identity(head).renames(new Side(analysis, own, work));
            List<FunctionWeight> renamed = found.isEmpty()
                    ? own
                    : Keyed.summed(own.stream()
                            .map(function -> function.withKey(found.getOrDefault(function.key(), function.key())))
                            .toList());
            return new Side(analysis, renamed, work, found, head.keysOf, ownKeys);
        }

        /** The key in {@link #functions} of one of the profile's functions. */
        public String key(FunctionCounts function) {
            return key(Keyed.indexOf(profile().functions(), function.key()));
        }

        /** The same, by its position in the profile. */
        public String key(int function) {
            String[] keys = ownKeys.get();
            if (keys == null) {
                keys = Folders.keys(profile().functions());
                ownKeys.set(keys);
            }
            return renames.getOrDefault(keys[function], keys[function]);
        }

        /** The key of a call site's target, which need not be among the profile's functions. */
        public String targetKey(String target) {
            int function = Keyed.indexOf(profile().functions(), target);
            return function < 0 ? NormalForm.of(target) : key(function);
        }

        /** Includes total costs if the weights are samples or times, since those are checked by self and total cost. */
        public Weights weights() {
            return Weights.haveTotals(profile().measure()) ? Weights.withTotals(functions) : Weights.of(functions);
        }

        Map<String, String> renames() {
            return renames;
        }

        /** Maps own key to head key, for the most expensive functions that {@link #inKeysOf} renamed. */
        public Map<String, String> heaviestRenames(int most) {
            ToLongFunction<String> cost = key -> {
                FunctionWeight function = functions.get(Keyed.indexOf(functions, key));
                return Math.max(function.weight(), function.totalCost());
            };
            return renames.entrySet().stream()
                    .sorted(Comparator.comparingLong((Map.Entry<String, String> it) -> -cost.applyAsLong(it.getValue()))
                            .thenComparing(Map.Entry::getKey))
                    .limit(most)
                    .collect(
                            Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (one, same) -> one, TreeMap::new));
        }

        String path(String key) {
            FunctionWeight function = functions.get(Keyed.indexOf(functions, key));
            return NormalForm.path(requireNonNull(profile().function(function.functionKey())));
        }

        Profile profile() {
            return analysis.profile();
        }

        /** Stays a whole number where it can, since a double is exact only to 2^53. */
        Number perWork(Number count) {
            if (work == 1) {
                return count;
            }
            return count.doubleValue() / work;
        }
    }

    private final Side base;
    private final Side head;
    private final Matches<FunctionWeight> functions;
    private final Edits edits;

    public Comparison(Side base, Side head) {
        this(base, head, Edits.UNKNOWN);
    }

    /** @throws ProfileException if the two profiles' weights are of different kinds */
    public Comparison(Side base, Side head, Edits edits) {
        this.edits = edits;
        requireComparable(base.profile().measure(), head.profile().measure());
        base.profile().header().requireSameWeight(head.profile().header());
        this.base = base.inKeysOf(head);
        this.head = head;
        this.functions = Matches.byKey(this.base.functions(), head.functions());
    }

    private static void requireComparable(Measure base, Measure head) {
        // Each format counts its own kinds of event, whereas a named unit means the same in every format.
        boolean sameKind = base.weightUnit().equals(head.weightUnit())
                && (base.unit() != null || base.format().equals(head.format()))
                && (base.metric() == null
                        || head.metric() == null
                        || base.metric().equals(head.metric()))
                && base.samplingRate() == head.samplingRate();
        if (!sameKind) {
            throw new ProfileException("These runs cannot be compared: the base is " + base.describe()
                    + ", the head is " + head.describe() + ". Pick two runs with the same unit and kind of weight.");
        }
    }

    /** The base, with its functions under the head's keys. */
    public Side base() {
        return base;
    }

    public Side head() {
        return head;
    }

    Edits edits() {
        return edits;
    }

    Matches<FunctionWeight> functionMatches() {
        return functions;
    }

    /** Runs of two projects can have different thresholds. Using either's would make the result depend on the order. */
    Thresholds rules() {
        return sharesThresholds() ? head.analysis().thresholds() : Thresholds.DEFAULTS;
    }

    public boolean sharesThresholds() {
        return base.analysis().thresholds().equals(head.analysis().thresholds());
    }

    public boolean bothRecord(Section section) {
        return base.profile().records(section) && head.profile().records(section);
    }

    /** Whether both runs know this quantity for some function, in the same unit. */
    public boolean knows(Basis basis) {
        return basis.unit(base.profile().measure())
                        .equals(basis.unit(head.profile().measure()))
                && Stream.of(base, head)
                        .allMatch(side -> side.functions().stream().anyMatch(function -> known(basis.of(function))));
    }

    public FunctionDiff by(Basis basis) {
        return new FunctionDiff(this, basis);
    }

    public Changes<FunctionChange> functions(Basis basis) {
        return by(basis).changes();
    }
}
