package dev.tripcount.profile;

import dev.tripcount.profile.analysis.Positions;
import dev.tripcount.profile.location.Owners;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A profile's functions by weight: self cost where the profile has that, else recorded events, which are a function's
 * calls, its blocks' and branches' executions and its loops' iterations.
 */
public final class Ranking {
    private final long[] weights;
    private final int[] heaviestFirst;
    private final int[] ranks;
    private final long total;
    private final Map<Integer, Integer> gaps = new HashMap<>();

    public Ranking(Profile profile) {
        weights = profile.measure().unit() == null
                ? events(profile)
                : profile.functions().stream()
                        .mapToLong(FunctionCounts::selfCost)
                        .toArray();
        total = Arrays.stream(weights).reduce(0, Counts::addKnown);
        heaviestFirst = Positions.largestFirst(weights);
        ranks = new int[weights.length];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[heaviestFirst[rank]] = rank;
        }
    }

    private long[] events(Profile profile) {
        long[] events =
                profile.functions().stream().mapToLong(FunctionCounts::calls).toArray();
        IntStream.range(0, events.length).filter(i -> !Counts.known(events[i])).forEach(i -> gaps.put(i, 1));
        // Any other format's loops are worked out from its branches, and would count those twice.
        List<Loop> loops = profile.measure().format().equals(Measure.NATIVE)
                ? profile.loops().stream()
                        .filter(loop -> !restatesABranch(loop, profile.branches()))
                        .toList()
                : List.of();
        for (List<? extends Site<?>> sites : List.of(profile.blocks(), profile.branches(), loops)) {
            int[] owners = Owners.of(profile.functions(), sites);
            for (int i = 0; i < owners.length; i++) {
                long weight = sites.get(i).weight();
                if (owners[i] >= 0) {
                    events[owners[i]] = Counts.addKnown(events[owners[i]], weight);
                    if (!Counts.known(weight)) {
                        gaps.merge(owners[i], 1, Integer::sum);
                    }
                }
            }
        }
        return events;
    }

    /** As in the native export of such a format. */
    private static boolean restatesABranch(Loop loop, List<Branch> branches) {
        if (Counts.known(loop.minIterations()) || Counts.known(loop.maxIterations())) {
            return false;
        }
        int next = Keyed.firstNotBefore(branches, loop.location());
        return next < branches.size() && (branches.get(next).location() + ".").startsWith(loop.location() + ".");
    }

    /** The weight of the function at a position in {@link Profile#functions}. */
    public long weight(int function) {
        return weights[function];
    }

    /** A weight in events sums the counts that are known. This is how many it lacks, for each function that lacks any. */
    public Map<Integer, Integer> gaps() {
        return Collections.unmodifiableMap(gaps);
    }

    public @Nullable Double share(int function) {
        return Counts.ratio(weights[function], total);
    }

    /** 0 for the heaviest. */
    public int rank(int function) {
        return ranks[function];
    }

    public long total() {
        return total;
    }

    public IntStream heaviestFirst() {
        return Arrays.stream(heaviestFirst);
    }

    /** The fewest functions that hold a share of the weight. */
    public HotSet hotSet(double share) {
        BigDecimal wanted = BigDecimal.valueOf(share).multiply(BigDecimal.valueOf(total));
        long needed = wanted.setScale(0, RoundingMode.CEILING).longValue();
        long held = 0;
        int size = 0;
        while (held < needed) {
            held += weights[heaviestFirst[size++]];
        }
        return new HotSet(size, held, total == 0 ? null : Counts.ratio(held, total));
    }

    public record HotSet(int size, long weight, @Nullable Double share) {}
}
