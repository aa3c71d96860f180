package dev.tripcount.review.cause;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.source.LineChange;
import dev.tripcount.profile.text.Words;
import dev.tripcount.web.Show;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where in the code a finding is.
 *
 * @param lines the largest rise first
 * @param first the line to look at first; null if no line is known
 * @param advice a sentence that names that line
 * @param unit of the lines' values; null where they are shares of the run
 * @param inclusive whether those values count in the calls that a line made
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

    private record Candidate(FunctionLineChanges diff, LineChange change) {
        FindingLine line() {
            return diff.describe(change);
        }
    }

    static Cause of(List<FunctionLineChanges> diffs, @Nullable String unit, boolean inclusive, List<String> warnings) {
        // With its calls counted in, a caller's line only repeats the rise of the function.
        List<Candidate> ranked = diffs.stream()
                .flatMap(diff -> diff.lines().stream()
                        .filter(line -> !line.removed()
                                && ((line.rise() > 0 && !(diff.caller() && (inclusive || diff.map() == null)))
                                        || (line.touched() && isCode(diff, line))))
                        .map(line -> new Candidate(diff, line)))
                .sorted(Comparator.comparing(Candidate::change, LineChange.LARGEST_RISE_FIRST))
                .toList();
        // A library's line has no before, and so would outrank every line whose rise is known.
        List<Candidate> known =
                ranked.stream().filter(it -> it.diff().map() != null).toList();
        List<Candidate> lines = known.isEmpty() ? ranked : known;
        if (lines.isEmpty()) {
            return new Cause(List.of(), null, "", List.of(), unit, inclusive, warnings);
        }
        Candidate top = lines.get(0);
        Candidate first = Stream.concat(
                        lines.stream().filter(it -> it.change().rewritten()),
                        lines.stream().filter(it -> it.change().touched()))
                .findFirst()
                .orElse(top);
        List<Excerpt> excerpts = diffs.stream()
                .filter(diff -> diff.map() != null || (known.isEmpty() && !diff.caller()))
                .sorted(Comparator.comparing(diff -> !diff.equals(first.diff())))
                .map(diff -> Excerpt.of(
                        diff,
                        diff.equals(first.diff()) ? first.change().line() : 0,
                        top.change().rise()))
                .filter(excerpt -> !excerpt.rows().isEmpty())
                .toList();
        return new Cause(
                Stream.concat(lines.stream().limit(MOST_LINES), Stream.of(first))
                        .map(Candidate::line)
                        .distinct()
                        .toList(),
                first.line(),
                advice(first, top, excerpts),
                excerpts,
                unit,
                inclusive,
                warnings);
    }

    /** A blank line or a comment has no figure, and causes nothing. */
    private static boolean isCode(FunctionLineChanges diff, LineChange line) {
        return line.after() != null
                || !requireNonNull(diff.text())
                        .get(line.line() - 1)
                        .matches("\\s*(?:(?://|/\\*|\\*[\\s/]|# ).*|[{}*]?\\s*)");
    }

    private static String advice(Candidate first, Candidate top, List<Excerpt> excerpts) {
        String opening = "Look first at " + first.line().address();
        if (first.diff().map() == null) {
            return opening
                    + ", its heaviest line. With the sources of both commits, the line that rose would be named.";
        }
        if (first.change().touched()) {
            return opening + ", which this commit changed."
                    + (first.equals(top)
                            ? ""
                            : " The largest rise is at " + top.line().address() + ".");
        }
        return opening + ", which rose most. "
                + (excerpts.stream().anyMatch(Excerpt::changed)
                        ? "This commit changed lines near it."
                        : "This commit did not change the function's text.");
    }

    /** A line's value, for people. */
    public String amount(@Nullable Double value) {
        if (value == null) {
            return "";
        }
        return unit == null ? Words.percent(value) : Show.cost(value, unit);
    }
}
