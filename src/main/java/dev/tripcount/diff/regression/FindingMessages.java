package dev.tripcount.diff.regression;

import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import dev.tripcount.profile.text.Scale;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.List;

/** Writes the messages of one check. They say "more work", never "slower": more events are not always more time. */
final class FindingMessages {
    private static final int LONGEST_NAME = 200;

    private final Evidence evidence;
    private final String unit;
    private final String perWork;

    FindingMessages(Evidence evidence, Measure measure) {
        this.evidence = evidence;
        this.unit = measure.weightUnit();
        this.perWork = evidence.head().work() == evidence.head().runs() ? "" : " for each unit of work";
    }

    static String name(String name) {
        return Words.shortened(name, LONGEST_NAME);
    }

    /** Such as "at Lexer.java:422 in Lexer.next()", to follow the kind of place. */
    static String place(Profile profile, String spelling) {
        Location location = new Locations(profile).at(spelling);
        if (location.kind() == Location.Kind.FUNCTION || location.line() == 0) {
            return name(location.title());
        }
        return location.function() == null
                ? name(location.position()) + " " + location.where()
                : location.where() + " in " + name(location.function().name());
    }

    String function(String name, CostChange shift) {
        if (evidence.accuracy() != Accuracy.EXACT) {
            return name(name) + " takes " + (shift.change() > 0 ? "more" : "less") + " of the run" + withCallees(shift)
                    + ": an estimated "
                    + Words.percent(shift.before())
                    + " → " + Words.percent(shift.after()) + " (" + Words.signedPercent(shift.share())
                    + " of the program; noise ±"
                    + Words.percent(shift.noise()) + "; " + runs() + ").";
        }
        String verb = shift.change() > 0 ? " does more work: " : " does less work: ";
        return name(name) + verb + amounts(shift) + " ("
                + (shift.before() == 0 ? "new" : Words.signedPercent(shift.change() / shift.before()))
                + (shift.change() > 0 ? ", which adds " : ", which takes ") + Words.percent(Math.abs(shift.share()))
                + (shift.change() > 0 ? " to" : " off") + " the program; " + noise(shift) + "; " + runs() + ").";
    }

    String total(CostChange total, double ratio) {
        String spreadOut = ratio > 1.005 && evidence.accuracy() == Accuracy.EXACT
                ? "The heaviest functions all do more work, " + Words.signedPercent(ratio - 1)
                        + " at the median, and the program went from "
                : "The program as a whole does " + (total.change() > 0 ? "more" : "less") + " work: ";
        return spreadOut + amounts(total) + " (" + Words.signedPercent(total.share()) + "; " + noise(total) + "; "
                + runs() + ").";
    }

    String sampledTotal(CostChange total) {
        return "The total went from an estimated " + amounts(total) + " (" + Words.signedPercent(total.share())
                + "). That can be the machine, so it fails a check only where work is given and the history is steady.";
    }

    String moved(String name, List<String> sources) {
        String others = sources.size() > 1 ? " and " + Words.count(sources.size() - 1L, "other function") : "";
        return "Work moved to " + name(name) + " from " + name(sources.get(0)) + others + ", which is no regression.";
    }

    String drift(String name, CostChange shift, int runs) {
        boolean exact = evidence.accuracy() == Accuracy.EXACT;
        String figures = exact
                ? amounts(shift) + " ("
                        + (shift.before() == 0 ? "new" : Words.signedPercent(shift.change() / shift.before()))
                        + ", which adds " + Words.percent(shift.share()) + " to the program)"
                : "an estimated " + Words.percent(shift.before()) + " → " + Words.percent(shift.after()) + " of the run"
                        + withCallees(shift);
        return name(name) + " has drifted up over " + Words.count(runs, "run") + ", in steps too small to fail one: "
                + figures + ".";
    }

    /** States the smallest detectable change and, if that is too large, what would reduce it. */
    String doubt(Sensitivity sensitivity, double wanted) {
        if (evidence.accuracy() == Accuracy.MEASURED && evidence.runs() < BaselineLevel.FEWEST_RUNS) {
            return "No change could have been seen yet: measured weights need " + BaselineLevel.FEWEST_RUNS
                    + " baseline runs to show their noise.";
        }
        double visible = sensitivity.smallestVisible();
        String seen = visible >= 1
                ? "The smallest change that could have been seen is larger than the program itself."
                : "The smallest change that could have been seen in the noisiest function, 4 times in 5, is an estimated "
                        + Words.percent(visible)
                        + " of the program. That holds for functions that take up to half of the run.";
        if (sensitivity.sees(wanted)) {
            return seen;
        }
        List<String> ways = new ArrayList<>();
        sensitivity
                .repeatsFor(wanted)
                .ifPresent(repeats -> ways.add(Words.count(repeats, "run") + " of this commit in all"));
        if (evidence.accuracy() == Accuracy.SAMPLED) {
            sensitivity
                    .lengthFor(wanted)
                    .ifPresent(times -> ways.add("runs about " + times + " times as long, on main too"));
        }
        return seen + " To see " + Words.percent(wanted) + " would take "
                + (ways.isEmpty()
                        ? "more runs on main, or a steadier machine: repeats of this commit alone cannot do it"
                        : String.join(", or ", ways))
                + ".";
    }

    private static String withCallees(CostChange shift) {
        return shift.cost().inclusive() ? ", with its callees" : "";
    }

    private String amounts(CostChange shift) {
        return Scale.change(shift.before(), shift.after(), unit) + perWork;
    }

    private String noise(CostChange shift) {
        return evidence.runs() < BaselineLevel.FEWEST_RUNS
                ? "noise unknown"
                : "noise ±"
                        + Words.number(Scale.of(unit, Math.max(shift.before(), shift.after()))
                                .apply(shift.noise()));
    }

    private String runs() {
        return Words.count(evidence.head().runs(), "run") + " against " + evidence.runs();
    }
}
