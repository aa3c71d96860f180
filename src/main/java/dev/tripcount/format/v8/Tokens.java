package dev.tripcount.format.v8;

import dev.tripcount.format.CountedCode;
import dev.tripcount.format.sourcemap.SourceMap.Original;
import dev.tripcount.profile.Symbol;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A script's tokens, as Tripcount's collector lists them. Each ran as often as the innermost range around it. */
final class Tokens {

    /** A part of a function that ran a number of times. */
    record Range(long start, long end, long count, @Nullable Symbol function) {}

    private final long[] offsets;
    private final @Nullable Original[] places;

    Tokens(long[] offsets, ScriptLines lines) {
        this.offsets = offsets;
        this.places = new Original[offsets.length];
        Arrays.setAll(places, token -> lines.at(offsets[token]));
    }

    /**
     * @param ranges a function's before those of the functions in it
     * @return how many tokens ran
     */
    long weigh(List<Range> ranges, CountedCode code) {
        Deque<Range> open = new ArrayDeque<>();
        long weighed = 0;
        long at = 0;
        Range last = new Range(Long.MAX_VALUE, Long.MAX_VALUE, 0, null);
        for (Range next : Stream.concat(ranges.stream(), Stream.of(last))
                .sorted(Comparator.comparingLong(Range::start).thenComparingLong(range -> -range.end()))
                .toList()) {
            while (!open.isEmpty()) {
                Range inner = open.element();
                weighed += weigh(at, Math.min(inner.end(), next.start()), inner, code);
                if (inner.end() > next.start()) {
                    break;
                }
                at = Math.max(at, open.pop().end());
            }
            at = next.start();
            open.push(next);
        }
        return weighed;
    }

    private int weigh(long from, long to, Range range, CountedCode code) {
        Symbol function = range.function();
        if (function == null || range.count() <= 0 || from >= to) {
            return 0;
        }
        CountedCode.Counted counted = code.function(function);
        int first = firstFrom(from);
        int end = firstFrom(to);
        for (int token = first, next; token < end; token = next) {
            Original place = places[token];
            next = token + 1;
            while (next < end && Objects.equals(places[next], place)) {
                next++;
            }
            counted.ran(
                    place != null && place.file().equals(function.file()) ? place.line() : 0,
                    range.count(),
                    next - token);
        }
        return end - first;
    }

    private int firstFrom(long offset) {
        int found = Arrays.binarySearch(offsets, offset);
        return found < 0 ? -found - 1 : found;
    }
}
