package dev.tripcount.support;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.llvm.CounterProfiles;
import dev.tripcount.profile.stacks.StackBuilder;
import dev.tripcount.profile.stacks.StackCosts;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Profiles whose few, awkward names collide often, with unknown and very large counts among them. */
public final class RandomProfiles {
    /** jqwik has no setting for a default seed, so each property names this one. */
    public static final String SEED = "20261225";

    private static final List<String> NAMES = List.of(
            "a", "a:b", "a::b", "a:b:c", "a.b", "a0", "b", "", "größe", "😀", "😁", "\uFB01", "\"q\"\n\\", "=1+1");

    private final Random random;

    private RandomProfiles(long seed) {
        random = new Random(seed);
    }

    public static Arbitrary<Profile> any() {
        return ofOneKind(1).map(list -> list.get(0));
    }

    /** Profiles that add up: all native, all sampled stacks, or all a compiler's counters. */
    public static Arbitrary<List<Profile>> ofOneKind(int number) {
        return Arbitraries.longs().map(seed -> {
            RandomProfiles maker = new RandomProfiles(seed);
            List<Supplier<Profile>> kinds = List.of(maker::events, maker::events, maker::stacks, maker::counters);
            return Stream.generate(kinds.get(maker.random.nextInt(kinds.size())))
                    .limit(number)
                    .toList();
        });
    }

    /** Few frames, so that stacks recur and share their outer parts. */
    private Profile stacks() {
        StackBuilder builder = new StackBuilder(bytes -> {});
        for (int stack = random.nextInt(12); stack >= 0; stack--) {
            int node = Stacks.ROOT;
            for (int depth = random.nextInt(6); depth >= 0; depth--) {
                node = builder.child(
                        node, builder.frame(new Stacks.Frame(name(), random.nextInt(3), random.nextInt(5) == 0)));
            }
            builder.add(node, Math.max(1, count()));
        }
        Stacks stacks = builder.build();
        List<FunctionCounts> functions = Keyed.summed(stacks.frames().stream()
                .map(frame ->
                        new FunctionCounts(Symbol.named(frame.function()), UNKNOWN, UNKNOWN, UNKNOWN, Tally.EMPTY))
                .toList());
        Header header = Header.of(
                new Measure("pprof", "samples", "samples", Accuracy.SAMPLED, 1),
                builder.total(),
                EnumSet.of(Section.FUNCTIONS, Section.STACKS));
        return Profile.with(header, StackCosts.of(stacks, functions))
                .stacks(stacks)
                .build();
    }

    private Profile counters() {
        Header header = Header.of(
                new Measure("llvm-text", "fe", "counts", Accuracy.EXACT, 1),
                UNKNOWN,
                EnumSet.of(Section.FUNCTIONS, Section.BLOCKS, Section.INDIRECT_CALLS));
        return CounterProfiles.of(header, some(this::counterRecord));
    }

    /** As in a compiler, the hash decides how many counters and sites there are. */
    private CounterRecord counterRecord() {
        int shape = 1 + random.nextInt(3);
        List<Tally> sites = Stream.generate(() ->
                        new Tally(some(() -> new Tally.Item(compiledName(), 1 + random.nextInt(99)))))
                .limit(shape - 1)
                .toList();
        long[] counters =
                LongStream.generate(() -> Math.max(0, count())).limit(shape).toArray();
        return new CounterRecord(
                compiledName(),
                shape * 0x0A4D0AD3EFFFFFFFL,
                counters,
                List.of(sites, List.of(), List.of()),
                new BitSet(),
                0);
    }

    private String compiledName() {
        return List.of("main", "a.c;f", "b.c;f", "a.c:g", "run", "größe").get(random.nextInt(6));
    }

    private Profile events() {
        Header header = new Header(
                Measure.events(Measure.NATIVE),
                name(),
                count(),
                "{\"n\":[1.50,null]}",
                EnumSet.range(Section.FUNCTIONS, Section.INDIRECT_CALLS));
        return new Profile(
                header,
                some(() -> new FunctionCounts(Symbol.named(name()), count(), UNKNOWN, count(), tally())),
                some(() -> new Branch(location(), count(), count())),
                some(this::loop),
                some(() -> new Block(location(), count(), count(), count())),
                some(() -> new IndirectCall(
                        location(),
                        count(),
                        tally(),
                        random.nextBoolean() ? null : new Specialization(count(), count(), count(), count(), count()),
                        0)));
    }

    private Loop loop() {
        if (random.nextInt(5) == 0) {
            return new Loop(location(), 0, 0, UNKNOWN, 0);
        }
        Histogram histogram = random.nextInt(4) == 0
                ? null
                : new Histogram(some(() -> {
                    int low = random.nextInt(30);
                    return new Histogram.Bucket(low, low + random.nextInt(3), random.nextInt(100));
                }));
        return new Loop(location(), 1 + random.nextInt(500), count(), count(), count(), histogram, 0);
    }

    private Tally tally() {
        return new Tally(some(() -> new Tally.Item(location(), count())));
    }

    private <T> List<T> some(Supplier<T> item) {
        return Stream.generate(item).limit(random.nextInt(9)).toList();
    }

    private String name() {
        return NAMES.get(random.nextInt(NAMES.size()));
    }

    private String location() {
        return name() + ":" + random.nextInt(2);
    }

    private long count() {
        return switch (random.nextInt(12)) {
            case 0 -> UNKNOWN;
            case 1 -> 0;
            case 2 -> (1L << 53) + 1;
            default -> random.nextInt(2_000);
        };
    }
}
