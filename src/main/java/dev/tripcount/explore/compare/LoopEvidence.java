package dev.tripcount.explore.compare;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.diff.Matches;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Html;
import dev.tripcount.web.TripScale;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A loop that makes more trips than it did, drawn before over after.
 *
 * @param rows the base's, and then the head's
 */
public record LoopEvidence(Location place, List<TripScale.Tick> ticks, List<Row> rows) {

    private static final int MOST = 2;
    private static final double LEAST_GROWTH = 1.1;

    /** @param picture markup; null if that run lacks the loop */
    public record Row(String title, @Nullable String picture, String figures) {}

    private record Pair(@Nullable Loop was, Loop now) {
        long added() {
            return now.iterations() - (was == null ? 0 : was.iterations());
        }

        boolean runsLonger() {
            return added() > 0 && (was == null || average(now) > LEAST_GROWTH * average(was));
        }
    }

    /** Those of one of the head's functions that gained the most. */
    static List<LoopEvidence> of(Matches<Loop> loops, Locations head, String function) {
        return Stream.concat(
                        loops.pairs().stream().map(pair -> new Pair(pair.base(), pair.head())),
                        loops.onlyHead().stream().map(loop -> new Pair(null, loop)))
                .filter(pair -> pair.now().location().startsWith(function + ":") && pair.runsLonger())
                .sorted(Comparator.comparingLong(pair -> -pair.added()))
                .limit(MOST)
                .map(pair -> {
                    TripScale scale = TripScale.of(Stream.of(pair.was(), pair.now())
                            .filter(Objects::nonNull)
                            .toList());
                    return new LoopEvidence(
                            head.at(Location.Kind.LOOP, pair.now().location()),
                            scale.ticks(),
                            List.of(row("Before", pair.was(), scale), row("After", pair.now(), scale)));
                })
                .toList();
    }

    private static double average(Loop loop) {
        return requireNonNullElse(loop.averageIterations(), 0.0);
    }

    private static Row row(String title, @Nullable Loop loop, TripScale scale) {
        return loop == null
                ? new Row(title, null, "no such loop ran")
                : new Row(
                        title,
                        scale.draw(loop, new Html()).toString(),
                        loop.averageIterations() == null
                                ? Words.count(loop.iterations(), "trip") + " in all"
                                : Words.number(average(loop)) + " trips on average, in "
                                        + Words.count(loop.entries(), "entry", "entries"));
    }
}
