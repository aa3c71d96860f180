package dev.tripcount.review.cause;

import dev.tripcount.diff.source.LineChange;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Show;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The source lines that a finding points to.
 *
 * @param lines the largest rise first
 * @param first the line to look at first; null if no line is known
 * @param advice a sentence that names that line
 * @param unit of the lines' values; null if they are shares of the run
 * @param inclusive whether those values include the calls that a line made
 * @param warnings about the sources
 */
public record Cause(
        List<FindingLine> lines,
        @Nullable FindingLine first,
        String advice,
        List<Excerpt> excerpts,
        @Nullable String unit,
        boolean inclusive,
        List<String> warnings) {
    public static final Cause UNKNOWN = new Cause(List.of(), null, "", List.of(), null, false, List.of());

    private static final int MOST_LINES = 20;
    private static final int MOST_EXCERPTS = 5;

    private record Candidate(FunctionLineChanges diff, LineChange change) {
        FindingLine line() {
            return diff.describe(change);
        }

        boolean hasNewCode() {
            return diff.hasNewCode(change);
        }

        boolean isBelowRemovedCode() {
            return diff.isBelowRemovedCode(change);
        }
    }

    /** @param withSources whether both runs have sources */
    static Cause of(
            List<FunctionLineChanges> all,
            boolean withSources,
            @Nullable String unit,
            boolean inclusive,
            List<String> warnings) {
        // A library's line has no base value, and so would outrank every line whose rise is known.
        List<FunctionLineChanges> paired =
                all.stream().filter(diff -> diff.map() != null).toList();
        List<FunctionLineChanges> diffs = ranked(paired).isEmpty()
                ? all.stream()
                        .filter(diff -> diff.role() == FunctionLineChanges.Role.OWN)
                        .toList()
                : paired;
        List<Candidate> lines = ranked(diffs);
        if (lines.isEmpty()) {
            boolean compared = all.stream().anyMatch(diff -> diff.map() != null);
            return new Cause(
                    List.of(),
                    null,
                    compared ? "No changed line explains the rise." : "",
                    List.of(),
                    unit,
                    inclusive,
                    warnings);
        }
        Candidate top = lines.get(0);
        Candidate first = Stream.concat(
                        lines.stream().filter(Candidate::hasNewCode),
                        lines.stream().filter(Candidate::isBelowRemovedCode))
                .findFirst()
                .orElse(top);
        List<Excerpt> excerpts = diffs.stream()
                .filter(diff -> lines.stream().anyMatch(line -> line.diff().equals(diff)))
                .sorted(Comparator.comparing(diff -> !diff.equals(first.diff())))
                .map(diff -> Excerpt.of(
                        diff,
                        diff.equals(first.diff()) ? first.change().line() : 0,
                        top.change().rise()))
                .filter(excerpt -> !excerpt.rows().isEmpty())
                .limit(MOST_EXCERPTS)
                .toList();
        return new Cause(
                Stream.concat(lines.stream().limit(MOST_LINES), Stream.of(first))
                        .map(Candidate::line)
                        .distinct()
                        .toList(),
                first.line(),
                advice(first, top, withSources),
                excerpts,
                unit,
                inclusive,
                warnings);
    }

    private static List<Candidate> ranked(List<FunctionLineChanges> diffs) {
        return diffs.stream()
                .flatMap(diff -> diff.lines().stream().map(line -> new Candidate(diff, line)))
                .filter(it -> it.diff().countsRise(it.change()) || it.hasNewCode() || it.isBelowRemovedCode())
                .sorted(Comparator.comparing(Candidate::change, LineChange.LARGEST_RISE_FIRST))
                .toList();
    }

    private static String advice(Candidate first, Candidate top, boolean withSources) {
        String opening = "Look first at " + first.line().address();
        String largest =
                first.equals(top) ? "" : " The largest rise is at " + top.line().address() + ".";
        if (first.diff().map() == null) {
            return opening + ", its heaviest line. "
                    + (withSources
                            ? "It cannot be paired with a line of the sources, so the cause may be in a caller."
                            : "With the sources of both commits, the line that rose would be named.");
        }
        if (first.hasNewCode()) {
            return opening + ", which this commit changed." + largest;
        }
        return first.isBelowRemovedCode()
                ? opening + ", above which this commit removed code." + largest
                : "No changed line explains the rise. It is largest at "
                        + first.line().address() + ".";
    }

    /** A line's value, formatted for display. */
    public String amount(@Nullable Double value) {
        if (value == null) {
            return "";
        }
        return unit == null ? Words.percent(value) : Show.cost(value, unit);
    }
}
