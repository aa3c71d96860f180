package dev.tripcount.advice;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Bias;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.lines.LineProfile;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Owners;
import dev.tripcount.profile.location.SourceLine;
import dev.tripcount.profile.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds branches that the processor is likely to mispredict. Only machine code shows which ones the compiler has not
 * turned into conditional moves.
 */
final class BranchRule {
    /** The cost of a misprediction, about 15 cycles. */
    private static final double MISS = 40;

    /** Below this share, computing both sides every time costs more than the mispredictions do. */
    private static final double LEAST_RARE_SHARE = 0.3;

    /** Counts do not show the order. If it is random, a predictor misses every rare outcome; if it is regular, none. */
    private static final double MISSED_SHARE_OF_RARE = 0.25;

    /** Where misses are a guess, only a branch that could cost this share of the run is worth checking. */
    private static final double LEAST_GUESSED = 0.05;

    /** Callgrind's predictor is far simpler than a processor's, so a smaller saving is likely to be none. */
    private static final double LEAST_SIMULATED = 0.02;

    private static final double LEAST_MISS_RATE = 0.2;

    private final CostModel model;
    private final @Nullable LineProfile misses;

    BranchRule(CostModel model, RuntimeFacts facts) {
        this.model = model;
        this.misses = facts.misses();
    }

    /** Needs loop data, or the test of a short loop would look like a branch that goes both ways. */
    Stream<Advice> advice(double least) {
        return model.platform != Platform.MACHINE_CODE || !model.profile.records(Section.LOOPS)
                ? Stream.empty()
                : model.profile.branches().stream()
                        .filter(branch -> branch.weight() >= Advisor.LEAST_EVENTS
                                && rare(branch) >= LEAST_RARE_SHARE * (double) branch.weight()
                                && rare(branch) * MISS >= least)
                        .filter(branch -> !branch.location().matches(".*\\.arm\\d+of\\d+"))
                        .flatMap(branch -> advise(branch).stream());
    }

    private static double rare(Branch branch) {
        return (double) Math.min(branch.taken(), branch.notTaken());
    }

    private Optional<Advice> advise(Branch branch) {
        Location place = model.locations.at(Location.Kind.BRANCH, branch.location());
        FunctionCounts function = place.function();
        if (function == null || Double.isNaN(model.operations(function)) || testsALoop(branch, place, function)) {
            return Optional.empty();
        }
        double ran = (double) branch.weight();
        double taken = (double) branch.taken() / ran;
        boolean simulated = misses != null && place.source() != null;
        double missed =
                simulated ? Math.min(simulatedMisses(place), rare(branch)) : rare(branch) * MISSED_SHARE_OF_RARE;
        if ((simulated && missed < LEAST_MISS_RATE * ran)
                || missed * MISS < (simulated ? LEAST_SIMULATED : LEAST_GUESSED) * model.total()) {
            return Optional.empty();
        }
        Bias.Way way = Bias.Way.of(model.profile.measure(), branch);
        String reason = "Here " + way.clause() + " in " + Words.percent(taken) + " of its "
                + Words.count(branch.weight(), "run")
                + (simulated
                        ? ", and Callgrind's predictor missed " + Words.percent(missed / ran) + "."
                        : ", so it is often missed unless its order is regular.");
        String action = (simulated ? "If" : "Check the misses with callgrind --branch-sim=yes. If they are many, and")
                + " both sides are short, work out both and choose with arithmetic or a conditional move. Otherwise, sort the data so that like cases come together.";
        return Optional.of(new Advice(
                Advice.Kind.BRANCH,
                place,
                missed * MISS,
                false,
                reason,
                action,
                List.of(new Advice.Bar(way.word(), taken, true), new Advice.Bar(way.opposite(), 1 - taken, false)),
                Set.of()));
    }

    private boolean testsALoop(Branch branch, Location place, FunctionCounts function) {
        return Owners.sitesNear(function, model.profile.loops()).stream()
                .anyMatch(loop -> loop.location().equals(branch.location())
                        || (place.source() != null
                                && place.source()
                                        .equals(model.locations
                                                .of(loop, function)
                                                .source())));
    }

    private double simulatedMisses(Location place) {
        SourceLine source = requireNonNull(place.source());
        return requireNonNull(misses).of(requireNonNull(place.functionKey())).stream()
                .filter(group -> group.file().equals(source.file()))
                .flatMap(group -> group.lines().stream())
                .filter(line -> line.line() == source.line())
                .mapToDouble(line -> (double) line.selfCost())
                .sum();
    }
}
