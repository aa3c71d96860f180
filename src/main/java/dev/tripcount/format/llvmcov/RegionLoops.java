package dev.tripcount.format.llvmcov;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.profile.Loop;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds loops in Clang's regions, which nest. Only a loop's condition runs more often than the region around it, whose count
 * is then the loop's entries. A loop without a condition, or one that never came round, leaves no such trace.
 */
final class RegionLoops {
    /** The parentheses and negations that a condition may have around its first and last test. */
    private static final int SLACK = 3;

    /** A region, or a branch. {@code start} and {@code end} are {@link #position positions}. */
    record Span(long start, long end, long count) {
        boolean holds(Span other) {
            return start <= other.start && other.end <= end;
        }
    }

    /** @param span its count is that of both ways */
    record Test(Span span, long timesTrue, String position) {}

    private final NavigableMap<Long, Test> tests = new TreeMap<>();
    private final NavigableMap<Long, Span> gaps = new TreeMap<>();
    private final List<Span> code = new ArrayList<>();

    static long position(long line, long column) {
        return (line << 32) + column;
    }

    void addCode(Span region) {
        code.add(region);
    }

    /** The space between a loop's head and its body has the body's count. */
    void addGap(Span gap) {
        gaps.put(gap.start(), gap);
    }

    void addTest(Test test) {
        tests.putIfAbsent(test.span().start(), test);
    }

    /** Their locations are the positions of their first tests. */
    List<Loop> loops() {
        code.sort(Comparator.comparingLong(Span::start).thenComparingLong(span -> -span.end()));
        List<Loop> loops = new ArrayList<>();
        Deque<Span> open = new ArrayDeque<>();
        for (Span region : code) {
            Span sibling = null;
            while (!open.isEmpty() && !open.element().holds(region)) {
                sibling = open.pop();
            }
            long entries = open.isEmpty() ? 0 : open.element().count();
            if (entries > 0 && region.count() > entries) {
                loop(region, entries, sibling).ifPresent(loops::add);
            }
            open.push(region);
        }
        return loops;
    }

    /** Each of its runs but an entry's first comes from the condition after it. The body of any other statement has a gap in front. */
    private boolean isBodyOfDoLoop(Span body, long entries, Span condition, Collection<Test> inside) {
        Map.Entry<Long, Span> gap = gaps.lowerEntry(body.start());
        long repeats = body.count() - entries;
        return body.count() >= condition.count()
                && (gap == null || gap.getValue().end() != body.start())
                && (inside.stream().anyMatch(test -> test.timesTrue() == repeats)
                        || inside.stream().mapToLong(Test::timesTrue).sum() == repeats);
    }

    private Optional<Loop> loop(Span condition, long entries, @Nullable Span before) {
        Collection<Test> inside = tests.subMap(
                        condition.start(), true, Math.max(condition.start(), condition.end()), false)
                .values();
        Test first = inside.stream().findFirst().orElse(null);
        if (first == null
                || first.span().start() - condition.start() > SLACK
                || first.span().count() != condition.count()
                || inside.stream()
                        .noneMatch(test -> condition.holds(test.span())
                                && condition.end() - test.span().end() <= SLACK)) {
            return Optional.empty();
        }
        Map.Entry<Long, Span> gap = gaps.ceilingEntry(condition.end());
        long iterations;
        if (before != null && isBodyOfDoLoop(before, entries, condition, inside)) {
            iterations = before.count();
        } else if (inside.size() == 1 && first.span().start() == condition.start()) {
            iterations = first.timesTrue();
        } else {
            iterations = gap == null || gap.getValue().count() > condition.count()
                    ? UNKNOWN
                    : gap.getValue().count();
        }
        return iterations >= condition.count() - entries
                ? Optional.of(new Loop(first.position(), entries, iterations, UNKNOWN, UNKNOWN))
                : Optional.empty();
    }
}
