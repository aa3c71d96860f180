package dev.tripcount.source.lines;

import dev.tripcount.profile.lines.LineCost;
import java.util.Collection;

/** Grades a file's lines by their cost relative to its heaviest line. */
public final class Heat {
    /** The minimum fraction of the heaviest line for each step of colour, after the first. */
    private static final double[] STEPS = {0.01, 0.05, 0.2, 0.5};

    private static final double LEAST_HOT = 0.01;
    private static final double LEAST_UNFOLDED = 0.001;

    private final double heaviest;
    private final double heaviestWithCalls;

    Heat(Collection<LineCost> lines) {
        this.heaviest = lines.stream().mapToDouble(LineCost::weight).max().orElse(0);
        this.heaviestWithCalls =
                lines.stream().mapToDouble(LineCost::totalCost).max().orElse(0);
    }

    int own(LineCost line) {
        return step((double) line.weight(), heaviest);
    }

    int withCalls(LineCost line) {
        return step((double) line.totalCost(), heaviestWithCalls);
    }

    boolean isHot(LineCost line) {
        return reaches(line, LEAST_HOT);
    }

    boolean isCold(LineCost line) {
        return !reaches(line, LEAST_UNFOLDED);
    }

    private boolean reaches(LineCost line, double least) {
        return fraction((double) line.weight(), heaviest) >= least
                || fraction((double) line.totalCost(), heaviestWithCalls) >= least;
    }

    /** From 0, for none, to 5. */
    public static int step(double weight, double most) {
        int step = weight > 0 ? 1 : 0;
        for (double least : STEPS) {
            step += fraction(weight, most) >= least ? 1 : 0;
        }
        return step;
    }

    private static double fraction(double weight, double most) {
        return weight > 0 ? weight / most : 0;
    }
}
