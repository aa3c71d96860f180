package dev.tripcount.diff.source;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps line numbers between two versions of a file. Lines count from 1, and 0 means none. */
public final class LineMap {

    public enum Change {
        NONE,
        /** The line has no new code: only its spacing, wrapping, comments or position changed. */
        MOVED,
        EDITED,
        ADDED
    }

    /** For a file that has not changed. */
    public static final LineMap SAME = new LineMap(List.of(), List.of(), CodeText.SLASHES);

    /** The time that a diff takes grows with the square of this. */
    private static final int MOST_EDITS = 4_000;

    private static final int FEWEST_MOVED_TOGETHER = 3;
    private static final int MOST_PAIRS_TRIED = 10_000;
    private static final double LEAST_LIKENESS = 0.5;
    private static final Pattern TOKEN = Pattern.compile("\\w+|[^\\w\\s;,(){}]");

    private static final Pattern SPACE = Pattern.compile("\\s+");

    private static final class TooDifferent extends RuntimeException {}

    private static final class Budget implements DiffAlgorithmListener {
        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int step, int steps) {
            if (step > MOST_EDITS) {
                throw new TooDifferent();
            }
        }

        @Override
        public void diffEnd() {}
    }

    private final List<String> base;
    private final List<String> head;
    private final int[] toHead;
    private final int[] toBase;
    private final CodeText language;
    private final BitSet moved = new BitSet();

    /** The lines of each side whose code appears, wrapped differently, on the other side of the same gap. */
    private final BitSet rewrapped = new BitSet();

    private final BitSet rewrappedInBase = new BitSet();

    private LineMap(List<String> base, List<String> head, CodeText language) {
        this.language = language;
        this.base = base;
        this.head = head;
        this.toHead = new int[base.size() + 1];
        this.toBase = new int[head.size() + 1];
    }

    /** Null if the versions differ too much to map. */
    public static @Nullable LineMap of(List<String> base, List<String> head, CodeText language) {
        LineMap map = new LineMap(base, head, language);
        try {
            map.common().forEach(run -> run.forEach(pair -> map.pair(pair[0], pair[1])));
            List<int[]> gaps = map.gaps();
            map.pairMoved();
            gaps.forEach(gap -> map.pairEdited(gap[0], gap[1], gap[2], gap[3]));
            gaps.forEach(gap -> map.findRewrapped(gap[0], gap[1], gap[2], gap[3]));
            return map;
        } catch (TooDifferent rewritten) {
            return null;
        }
    }

    /** The runs of equal lines among those that are still unpaired, whatever their spacing. */
    private List<List<int[]>> common() {
        int[] left = unpaired(toHead);
        int[] right = unpaired(toBase);
        if (left.length == 0 || right.length == 0) {
            return List.of();
        }

        return DiffUtils.diff(words(base, left), words(head, right), new MyersDiff<>(), new Budget(), true)
                .getDeltas()
                .stream()
                .filter(delta -> delta.getType() == DeltaType.EQUAL)
                .map(delta -> IntStream.range(0, delta.getSource().size())
                        .mapToObj(i -> new int[] {
                            left[delta.getSource().getPosition() + i],
                            right[delta.getTarget().getPosition() + i]
                        })
                        .toList())
                .toList();
    }

    private static int[] unpaired(int[] partners) {
        return IntStream.range(1, partners.length)
                .filter(line -> partners[line] == 0)
                .toArray();
    }

    private static List<String> words(List<String> text, int[] lines) {
        return IntStream.of(lines)
                .mapToObj(line -> SPACE.matcher(text.get(line - 1)).replaceAll(""))
                .toList();
    }

    private void pair(int was, int now) {
        toHead[was] = now;
        toBase[now] = was;
    }

    /** The unpaired ranges between the pairs: from and to in the base, then in the head. */
    private List<int[]> gaps() {
        List<int[]> gaps = new ArrayList<>();
        int was = 0;
        for (int next = 1; next <= toHead.length; next++) {
            if (next == toHead.length || toHead[next] != 0) {
                int[] gap = {was + 1, next, toHead[was] + 1, next == toHead.length ? toBase.length : toHead[next]};
                if (gap[0] < gap[1] && gap[2] < gap[3]) {
                    gaps.add(gap);
                }
                was = next;
            }
        }
        return gaps;
    }

    /** A diff keeps the order, so a function that has moved is left over on both sides. */
    private void pairMoved() {
        for (List<int[]> run : common()) {
            if (run.stream()
                            .filter(pair -> TOKEN.matcher(head.get(pair[1] - 1)).find())
                            .count()
                    >= FEWEST_MOVED_TOGETHER) {
                run.forEach(pair -> {
                    pair(pair[0], pair[1]);
                    moved.set(pair[1]);
                });
            }
        }
    }

    /** Pairs the two lines of a gap that are most alike, and then does the same above and below them. */
    private void pairEdited(int baseFrom, int baseTo, int headFrom, int headTo) {
        if ((long) (baseTo - baseFrom) * (headTo - headFrom) > MOST_PAIRS_TRIED) {
            return;
        }
        List<Set<String>> after = IntStream.range(headFrom, headTo)
                .mapToObj(now -> tokens(head, now))
                .toList();
        double best = 0;
        int bestWas = 0;
        int bestNow = 0;
        for (int was = baseFrom; was < baseTo; was++) {
            Set<String> before = tokens(base, was);
            for (int now = headFrom; now < headTo; now++) {
                double similarity =
                        toHead[was] == 0 && toBase[now] == 0 ? similarity(before, after.get(now - headFrom)) : 0;
                if (similarity > best) {
                    best = similarity;
                    bestWas = was;
                    bestNow = now;
                }
            }
        }
        if (best >= LEAST_LIKENESS) {
            pair(bestWas, bestNow);
            pairEdited(baseFrom, bestWas, headFrom, bestNow);
            pairEdited(bestWas + 1, baseTo, bestNow + 1, headTo);
        }
    }

    private void findRewrapped(int baseFrom, int baseTo, int headFrom, int headTo) {
        if ((long) (baseTo - baseFrom) * (headTo - headFrom) <= MOST_PAIRS_TRIED) {
            markContained(head, headFrom, headTo, joined(base, baseFrom, baseTo), rewrapped);
            markContained(base, baseFrom, baseTo, joined(head, headFrom, headTo), rewrappedInBase);
        }
    }

    private String joined(List<String> text, int from, int to) {
        return text.subList(from - 1, to - 1).stream().map(language::code).collect(Collectors.joining());
    }

    private void markContained(List<String> text, int from, int to, String other, BitSet marks) {
        IntStream.range(from, to)
                .filter(line -> other.contains(language.code(text.get(line - 1))))
                .forEach(marks::set);
    }

    private static Set<String> tokens(List<String> text, int line) {
        return TOKEN.matcher(text.get(line - 1))
                .results()
                .limit(100)
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    private static double similarity(Set<String> one, Set<String> other) {
        return 2.0 * (double) one.stream().filter(other::contains).count() / Math.max(1, one.size() + other.size());
    }

    /** Of both texts, with some for each line's own upkeep. */
    public int characters() {
        return Stream.concat(base.stream(), head.stream())
                .mapToInt(line -> line.length() + 2 * Integer.BYTES)
                .sum();
    }

    public int toHead(int baseLine) {
        return partner(toHead, baseLine);
    }

    public int toBase(int headLine) {
        return partner(toBase, headLine);
    }

    private int partner(int[] partners, int line) {
        if (equals(SAME)) {
            return line;
        }
        return line < partners.length ? partners[line] : 0;
    }

    /** A line past the end has not changed. */
    public Change change(int headLine) {
        if (headLine > head.size()) {
            return Change.NONE;
        }
        int was = toBase[headLine];
        String now = head.get(headLine - 1);
        if (was == 0) {
            return rewrapped.get(headLine) ? Change.MOVED : Change.ADDED;
        }
        if (base.get(was - 1).stripTrailing().equals(now.stripTrailing())) {
            return moved.get(headLine) ? Change.MOVED : Change.NONE;
        }
        boolean sameCode = language.code(base.get(was - 1)).equals(language.code(now))
                || (rewrapped.get(headLine) && rewrappedInBase.get(was));
        return sameCode ? Change.MOVED : Change.EDITED;
    }

    /** Whether a line of the head is more than a comment or a bracket. */
    public boolean isCode(int headLine) {
        return headLine <= head.size() && hasCode(head.get(headLine - 1));
    }

    /** Whether a line of the head has code that the base did not. */
    public boolean hasNewCode(int headLine) {
        return (change(headLine) == Change.ADDED || change(headLine) == Change.EDITED) && isCode(headLine);
    }

    /** Whether code was removed from just above a line of the head, with none in its place. */
    public boolean lostCodeAbove(int headLine) {
        return change(headLine) != Change.ADDED
                && removedAbove(headLine).stream().anyMatch(was -> !rewrappedInBase.get(was) && hasCode(baseText(was)));
    }

    private boolean hasCode(String line) {
        return TOKEN.matcher(language.code(line)).find();
    }

    /** The base's lines that were removed from just above a line of the head, which may be one past its end. */
    public List<Integer> removedAbove(int headLine) {
        if (headLine > head.size() + 1 || equals(SAME) || (headLine > 1 && toBase[headLine - 1] == 0)) {
            return List.of();
        }
        return IntStream.iterate(
                        toBase[headLine - 1] + 1, was -> was < toHead.length && toHead[was] == 0, was -> was + 1)
                .boxed()
                .toList();
    }

    /** The text of a line that was removed or edited. */
    public String baseText(int baseLine) {
        return base.get(baseLine - 1);
    }
}
