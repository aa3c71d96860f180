package dev.tripcount.review.cause;

import static java.util.Objects.requireNonNull;

import dev.tripcount.diff.source.LineChange;
import dev.tripcount.diff.source.LineMap;
import dev.tripcount.profile.text.Words;
import dev.tripcount.source.lines.Heat;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a page shows of a function: the lines that changed or rose most, with a few around each.
 *
 * @param relation the words between the file's name and the function's
 */
public record Excerpt(String function, String relation, String path, List<Row> rows, int omitted) {
    private static final int CONTEXT = 3;
    private static final int MOST_RISES = 5;
    private static final int MOST_ROWS = 60;
    private static final int LONGEST_LINE = 400;

    public enum Kind {
        SAME,
        MOVED,
        ADDED,
        REMOVED
    }

    /**
     * @param line the line number in the head; 0 for a removed line
     * @param heat from 0 to 5: its rise relative to the finding's largest
     * @param afterGap whether lines are left out above it
     */
    public record Row(
            Kind kind,
            int line,
            @Nullable String text,
            @Nullable Double before,
            @Nullable Double after,
            int heat,
            boolean afterGap) {}

    /** @param first the line to look at first, if it is in this function; else 0 */
    static Excerpt of(FunctionLineChanges diff, int first, double largestRise) {
        List<LineChange> lines = diff.lines();
        List<Integer> byRise = IntStream.range(0, lines.size())
                .boxed()
                .sorted(Comparator.comparing(lines::get, LineChange.LARGEST_RISE_FIRST))
                .toList();
        List<Integer> wanted = Stream.of(
                        byRise.stream().filter(i -> first > 0 && lines.get(i).line() == first),
                        byRise.stream()
                                .filter(i -> diff.countsRise(lines.get(i))
                                        && lines.get(i).rise() > largestRise / 100)
                                .limit(MOST_RISES),
                        byRise.stream().filter(i -> lines.get(i).touched()))
                .flatMap(some -> some)
                .distinct()
                .toList();
        int context = diff.map() == null ? 0 : CONTEXT;
        BitSet shown = new BitSet();
        for (int i = 0; i < wanted.size() && shown.cardinality() < MOST_ROWS; i++) {
            shown.set(Math.max(0, wanted.get(i) - context), Math.min(lines.size(), wanted.get(i) + context + 1));
        }
        List<Row> rows = new ArrayList<>();
        shown.stream().forEach(i -> add(diff, lines.get(i), largestRise, !rows.isEmpty() && !shown.get(i - 1), rows));
        String relation = switch (diff.role()) {
            case OWN -> "in";
            case CALLER, CHANGED_CALLER -> "in its caller";
            case DEFINITION -> "used by";
        };
        return new Excerpt(diff.function(), relation, diff.path(), rows, (int)
                wanted.stream().filter(i -> !shown.get(i)).count());
    }

    /** An edited line takes two rows, as in any diff. Its figures are on the second. */
    private static void add(
            FunctionLineChanges diff, LineChange line, double largestRise, boolean afterGap, List<Row> rows) {
        boolean edited = line.change() == LineMap.Change.EDITED;
        if (line.removed() || edited) {
            rows.add(new Row(
                    Kind.REMOVED,
                    0,
                    cut(requireNonNull(diff.map()).baseText(line.baseLine())),
                    edited ? null : line.before(),
                    null,
                    0,
                    afterGap));
        }
        if (!line.removed()) {
            Kind untouched = line.touched() ? Kind.MOVED : Kind.SAME;
            rows.add(new Row(
                    line.rewritten() ? Kind.ADDED : untouched,
                    line.line(),
                    diff.text() == null ? null : cut(diff.text().get(line.line() - 1)),
                    line.before(),
                    line.after(),
                    Heat.step(line.rise(), largestRise),
                    afterGap && !edited));
        }
    }

    private static String cut(String text) {
        return Words.shortened(text, LONGEST_LINE);
    }
}
