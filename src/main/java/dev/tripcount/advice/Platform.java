package dev.tripcount.advice;

import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import java.util.Optional;
import java.util.Set;

/** What ran the program, and what its overheads cost, in instructions or bytecodes. */
public enum Platform {
    /** Counted in the optimised instructions that the compiler emitted. */
    MACHINE_CODE(8, 4, 3, 5),
    /** Counted in the source, before the compiler inlined or unrolled anything. */
    SOURCE_COUNTS(8, 4, 3, 5),
    HOTSPOT(15, 15, 4, 25),
    INTERPRETER(12, 0, 6, 4);

    final double call;
    final double dispatch;
    final double trip;
    final double loopSetUp;

    Platform(double call, double dispatch, double trip, double loopSetUp) {
        this.call = call;
        this.dispatch = dispatch;
        this.trip = trip;
        this.loopSetUp = loopSetUp;
    }

    /** Empty if the profile does not count work. */
    static Optional<Platform> of(Analysis analysis) {
        Measure measure = analysis.profile().measure();
        if (measure.estimated()) {
            return Optional.empty();
        }
        if (isCallgrinds(measure)) {
            return Optional.of(MACHINE_CODE);
        }
        // LCOV is written for languages without a compiler too.
        if (Set.of("llvm-text", "llvm-cov", "gcov").contains(measure.format())
                || (measure.format().equals("lcov") && Language.of(analysis).isPresent())) {
            return Optional.of(SOURCE_COUNTS);
        }
        if (!measure.format().equals(Measure.NATIVE)
                || (measure.unit() != null && !CostModel.OPERATIONS.contains(measure.unit()))) {
            return Optional.empty();
        }
        if (Language.of(analysis).isPresent()) {
            return Optional.of(measure.unit() == null ? SOURCE_COUNTS : MACHINE_CODE);
        }
        return Optional.of(isTheAgents(analysis) ? HOTSPOT : INTERPRETER);
    }

    /** Whether the counts are Callgrind's instructions, in its own file or in an export. */
    static boolean isCallgrinds(Measure measure) {
        return "Ir".equals(measure.metric());
    }

    /** The agent names a method with its parameters, and its first block b0. */
    private static boolean isTheAgents(Analysis analysis) {
        Profile profile = analysis.profile();
        return "bytecodes".equals(profile.measure().unit())
                && analysis.ranking()
                        .heaviestFirst()
                        .limit(1)
                        .mapToObj(index -> profile.functions().get(index).key())
                        .anyMatch(key -> key.endsWith(")")
                                && (Keyed.indexOf(profile.blocks(), key + ":b0") >= 0
                                        || !profile.tests().isEmpty()));
    }

    boolean compiled() {
        return this == MACHINE_CODE || this == SOURCE_COUNTS;
    }
}
