package dev.tripcount.advice;

import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds short loops that nearly always make the same number of trips. A loop that varies keeps its tests however it is
 * unrolled.
 */
final class UnrollRule {
    private static final long MOST_TRIPS = 8;
    private static final double LEAST_USUAL_SHARE = 0.8;

    /** Caps the saving as a share of the function, since a loop has a body, however small. */
    private static final double MOST_OF_FUNCTION = 0.6;

    /** @param share of the entries; unknown where only the average was recorded */
    private record Usual(long trips, @Nullable Double share) {}

    private final CostModel model;

    UnrollRule(CostModel model) {
        this.model = model;
    }

    Stream<Advice> advice(double least) {
        return model.platform == Platform.SOURCE_COUNTS
                ? Stream.empty()
                : model.profile.loops().stream()
                        .filter(loop -> loop.entries() >= Advisor.LEAST_EVENTS
                                && known(loop.iterations())
                                && overhead((double) loop.entries(), (double) loop.iterations()) >= least)
                        .flatMap(loop -> usual(loop)
                                .filter(usual -> usual.trips() >= 1 && usual.trips() <= MOST_TRIPS)
                                .flatMap(usual -> advise(loop, usual))
                                .stream());
    }

    private double overhead(double entries, double iterations) {
        return entries * model.platform.loopSetUp + iterations * model.platform.trip;
    }

    private static Optional<Usual> usual(Loop loop) {
        if (loop.histogram() != null) {
            return !addsUp(loop, loop.histogram())
                    ? Optional.empty()
                    : loop.histogram().buckets().stream()
                            .filter(bucket -> bucket.low() == bucket.high() && share(bucket, loop) >= LEAST_USUAL_SHARE)
                            .findFirst()
                            .map(bucket -> new Usual(bucket.low(), Math.min(1, share(bucket, loop))));
        }
        long average = loop.iterations() / loop.entries();
        if (loop.iterations() % loop.entries() != 0) {
            return Optional.empty();
        }
        if (known(loop.minIterations()) || known(loop.maxIterations())) {
            return Optional.of(new Usual(average, 1.0))
                    .filter(usual -> loop.minIterations() == average || loop.maxIterations() == average);
        }
        return Optional.of(new Usual(average, null));
    }

    private static boolean addsUp(Loop loop, Histogram histogram) {
        double fewest = histogram.buckets().stream()
                .mapToDouble(bucket -> (double) bucket.low() * (double) bucket.entries())
                .sum();
        double most = histogram.buckets().stream()
                .mapToDouble(bucket -> (double) bucket.high() * (double) bucket.entries())
                .sum();
        return histogram.entries() == loop.entries()
                && fewest <= (double) loop.iterations()
                && (double) loop.iterations() <= most;
    }

    private static double share(Histogram.Bucket bucket, Loop loop) {
        return (double) bucket.entries() / (double) loop.entries();
    }

    private Optional<Advice> advise(Loop loop, Usual usual) {
        FunctionCounts function = model.profile.owner(loop.location());
        double whole = model.operations(function);
        if (Double.isNaN(whole)) {
            return Optional.empty();
        }
        double entries = (double) loop.entries() * requireNonNullElse(usual.share(), 1.0);
        // The loop overhead that the JIT adds does not show in bytecode counts.
        boolean inCounts = model.platform != Platform.HOTSPOT;
        double saved = Math.min(
                overhead(entries, entries * (double) usual.trips()), inCounts ? MOST_OF_FUNCTION * whole : whole);
        String trips = Words.count(usual.trips(), "trip");
        String entered = Words.count(loop.entries(), "entry", "entries");
        String reason = usual.share() == null
                ? "This loop averages exactly " + trips + " over " + entered
                        + ", too few to pay for its set-up and tests."
                : "This loop makes " + trips + " in " + (usual.share() == 1 ? "all" : Words.percent(usual.share()))
                        + " of its " + entered + ", too few to pay for its set-up and tests.";
        String action = model.platform == Platform.INTERPRETER
                ? "Write the " + trips + " out, and keep the loop for any other number."
                : "Add a case for " + trips + " with the number as a constant, which the "
                        + (inCounts ? "compiler" : "JIT") + " can unroll, and keep the loop for any other."
                        + (inCounts
                                ? " If it is a constant already, ask for it with #pragma GCC unroll " + usual.trips()
                                        + "."
                                : " If it is a constant already, the JIT has done so.");
        return Optional.of(new Advice(
                Advice.Kind.UNROLL,
                model.locations.at(Location.Kind.LOOP, loop.location()),
                saved,
                inCounts,
                reason,
                usual.share() == null
                        ? "The file has only the average, so check that the loop always makes " + usual.trips()
                                + ": otherwise nothing is gained. " + action
                        : action,
                evidence(loop, usual, saved / (inCounts ? whole : whole + saved)),
                Set.of()));
    }

    private static List<Advice.Bar> evidence(Loop loop, Usual usual, double overhead) {
        if (loop.histogram() == null || usual.share() == null || usual.share() == 1) {
            return List.of(
                    new Advice.Bar("looping, estimated", overhead, true),
                    new Advice.Bar("the function's work", 1 - overhead, false));
        }
        double fewer = loop.histogram().buckets().stream()
                .filter(bucket -> bucket.high() < usual.trips())
                .mapToDouble(bucket -> share(bucket, loop))
                .sum();
        return List.of(
                new Advice.Bar("fewer", fewer, false),
                new Advice.Bar(Words.count(usual.trips(), "trip"), usual.share(), true),
                new Advice.Bar("more", Math.max(0, 1 - usual.share() - fewer), false));
    }
}
