package dev.tripcount.support;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Native profiles whose few, awkward names collide often, with unknown and very large counts among them. */
public final class RandomProfiles {
    private static final List<String> NAMES = List.of(
            "a", "a:b", "a::b", "a:b:c", "a.b", "a0", "b", "", "größe", "😀", "😁", "\uFB01", "\"q\"\n\\", "=1+1");

    private final Random random;

    private RandomProfiles(long seed) {
        random = new Random(seed);
    }

    public static Arbitrary<Profile> any() {
        return Arbitraries.longs().map(seed -> new RandomProfiles(seed).profile());
    }

    private Profile profile() {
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
