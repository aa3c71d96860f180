package dev.tripcount.explore.compare;

import dev.tripcount.advice.Payoff;
import dev.tripcount.diff.Basis;
import dev.tripcount.diff.FunctionChange;
import dev.tripcount.diff.FunctionDiff;
import dev.tripcount.run.RunJson;
import dev.tripcount.web.Listing;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What changed between two runs, section by section. A section that only one run records is null.
 *
 * @param by what the functions are compared by, which {@code unit} measures; the totals and the overlap use it too
 * @param notRecorded the sections that neither run records, whose lists are empty for that reason
 * @param advice the base's advice that the head no longer gets
 * @param overlap Σ min of the functions' shares, from 0 to 1
 */
public record RunDifference(
        RunJson base,
        RunJson head,
        Basis by,
        String unit,
        boolean perWork,
        List<Basis> comparableBy,
        List<String> notes,
        Number totalBefore,
        Number totalAfter,
        @Nullable Double overlap,
        Map<String, Long> functionCounts,
        Listing<FunctionChange> functions,
        @Nullable Listing<ShapeRow> branches,
        @Nullable Listing<ShapeRow> loops,
        @Nullable Listing<ShapeRow> indirectCalls,
        Listing<ShapeRow> hints,
        Listing<ShapeRow> unmatched,
        List<String> notRecorded,
        List<Payoff> advice) {

    /** Null unless both runs record the section, so that a page never says that nothing in it changed. */
    public @Nullable Listing<ShapeRow> ifRecorded(String section, @Nullable Listing<ShapeRow> changes) {
        return notRecorded.contains(section) ? null : changes;
    }

    public @Nullable Double totalChange() {
        double before = totalBefore.doubleValue();
        return before == 0 ? null : FunctionDiff.difference(before, totalAfter.doubleValue()) / before;
    }
}
