package dev.tripcount.collector;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.collector.runtime.TargetCache;
import dev.tripcount.collector.runtime.Trips;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a collector has recorded since it was last reset. Each entry has its own lock, and its own sampling. */
final class Recording {
    /**
     * Samples one event from each window of N at one location. Which one varies from window to window, in a fixed
     * sequence, so that a branch that alternates is not always seen going the same way.
     */
    private abstract class Entry {
        private long seen;

        final boolean sample(int rate) {
            long window = seen / rate;
            long position = seen++ % rate;
            boolean picked = rate == 1 || position == new SplittableRandom(window).nextInt(rate);
            samples.add(picked ? 1 : 0);
            return picked;
        }
    }

    final class Calls extends Entry {
        private final Map<String, Long> sites = new HashMap<>();
        private long count;
        private long nanos;

        synchronized boolean enter(int rate, @Nullable String site) {
            boolean picked = sample(rate);
            count += picked ? 1 : 0;
            if (picked && site != null) {
                sites.merge(site, 1L, Long::sum);
            }
            return picked;
        }

        synchronized void took(long elapsedNanos) {
            nanos += elapsedNanos;
        }

        private synchronized FunctionCounts entry(String name) {
            return new FunctionCounts(Symbol.named(name), count, UNKNOWN, nanos / 1_000, Tally.of(sites));
        }
    }

    final class Ways extends Entry {
        private final long[] counts = new long[2];

        synchronized void go(int rate, boolean taken) {
            counts[taken ? 0 : 1] += sample(rate) ? 1 : 0;
        }

        private synchronized Branch entry(String location) {
            return new Branch(location, counts[0], counts[1]);
        }
    }

    final class Exits extends Entry {
        private final long[] counts = new long[Trips.SIZE];

        synchronized void exit(int rate, long trips) {
            if (sample(rate)) {
                counts[Trips.ENTRIES]++;
                counts[Trips.TOTAL] += trips;
                Trips.end(counts, 0, trips);
            }
        }

        private synchronized Loop entry(String location) {
            return Recorded.loop(location, counts, 0);
        }
    }

    final class Executions extends Entry {
        private long count;
        private long instructions = UNKNOWN;

        synchronized void enter(int rate, long size) {
            count += sample(rate) ? 1 : 0;
            instructions = Math.max(instructions, size);
        }

        private synchronized Block entry(String location) {
            return new Block(location, count, instructions, UNKNOWN);
        }
    }

    final class Targets extends Entry {
        private final TargetCache cache = new TargetCache();
        /** Interns target names, since the cache compares by identity. */
        private final Map<String, String> canonical = new HashMap<>();

        synchronized void call(int rate, String target) {
            if (sample(rate)) {
                cache.call(canonical.computeIfAbsent(target, name -> name));
            }
        }

        private synchronized IndirectCall entry(String location) {
            List<Tally.Item> targets = cache.calls().entrySet().stream()
                    .map(it -> new Tally.Item((String) it.getKey(), it.getValue()))
                    .toList();
            return Recorded.site(location, new Tally(targets), cache.results(), 0);
        }
    }

    private final LongAdder samples = new LongAdder();
    private final Map<String, Calls> functions = new ConcurrentHashMap<>();
    private final Map<String, Ways> branches = new ConcurrentHashMap<>();
    private final Map<String, Exits> loops = new ConcurrentHashMap<>();
    private final Map<String, Executions> blocks = new ConcurrentHashMap<>();
    private final Map<String, Targets> sites = new ConcurrentHashMap<>();

    Calls function(String name) {
        return functions.computeIfAbsent(name, key -> new Calls());
    }

    Ways branch(String location) {
        return branches.computeIfAbsent(location, key -> new Ways());
    }

    Exits loop(String location) {
        return loops.computeIfAbsent(location, key -> new Exits());
    }

    Executions block(String location) {
        return blocks.computeIfAbsent(location, key -> new Executions());
    }

    Targets site(String location) {
        return sites.computeIfAbsent(location, key -> new Targets());
    }

    long samples() {
        return samples.sum();
    }

    /** A function that was never sampled is kept, with no calls, since its blocks may have been. */
    Profile profile(String module, int rate) {
        return new Profile(
                Recorded.header(module, null, rate, samples(), List.of()),
                entries(functions, Calls::entry, function -> true),
                entries(branches, Ways::entry, branch -> branch.weight() > 0),
                entries(loops, Exits::entry, loop -> loop.entries() > 0),
                entries(blocks, Executions::entry, block -> block.weight() > 0),
                entries(sites, Targets::entry, site -> site.weight() > 0));
    }

    private static <C, E> List<E> entries(
            Map<String, C> counters, BiFunction<C, String, E> entry, Predicate<E> recorded) {
        return counters.entrySet().stream()
                .map(it -> entry.apply(it.getValue(), it.getKey()))
                .filter(recorded)
                .toList();
    }
}
