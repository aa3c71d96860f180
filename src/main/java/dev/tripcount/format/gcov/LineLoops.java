package dev.tripcount.format.gcov;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.format.gcov.GcovReader.Arc;
import dev.tripcount.format.gcov.GcovReader.Line;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds loops in one function's lines. gcov lists a branch's arcs in the order of their targets, so a jump that is listed before
 * the arc that falls through goes backwards. GCC puts the condition of every loop after its body, and so only loops have one.
 */
final class LineLoops {
    private LineLoops() {}

    static List<Loop> in(String function, List<Line> lines) {
        List<Loop> loops = new ArrayList<>();
        for (int i = 1; i < lines.size(); i++) {
            long back = jumpsBack(lines.get(i));
            if (known(back)) {
                loop(function, lines, i, back, loops.isEmpty()).ifPresent(loops::add);
            }
        }
        return loops;
    }

    /** Unknown unless the line has just one such branch, which ran: two loops cannot be told from two halves of a condition. */
    private static long jumpsBack(Line line) {
        List<Arc> arcs = line.arcs;
        long back = UNKNOWN;
        for (int i = 0; i + 1 < arcs.size() && arcs.size() % 2 == 0; i += 2) {
            if (!arcs.get(i).fallsThrough && !arcs.get(i).exceptional && arcs.get(i + 1).fallsThrough) {
                long tests = Counts.add(arcs.get(i).count, arcs.get(i + 1).count);
                if (known(back) || tests <= 0 || tests > line.count) {
                    return UNKNOWN;
                }
                back = arcs.get(i).count;
            }
        }
        return back;
    }

    private static Optional<Loop> loop(String function, List<Line> lines, int at, long back, boolean first) {
        Line before = lines.get(at - 1);
        Line line = lines.get(at);
        String location = function + ":" + line.number + ":0";
        long exits = line.count - back;
        int end = at + 1;
        while (end < lines.size() && lines.get(end).count == back) {
            end++;
        }
        List<Line> body = lines.subList(at + 1, end);
        // An entry that ended in a break or a return is not among the exits, so another count must agree with them.
        if (body.isEmpty() && before.count == line.count && before.arcs.isEmpty()) {
            // A do loop, whose body is above.
            int start = at - 1;
            while (start > 0
                    && lines.get(start).count == line.count
                    && lines.get(start).arcs.isEmpty()) {
                start--;
            }
            return leadsTo(lines.get(start), exits)
                    ? Optional.of(new Loop(location, exits, line.count, UNKNOWN, UNKNOWN))
                    : Optional.empty();
        }
        boolean afterLoop = known(jumpsBack(before)) && before.count - jumpsBack(before) == exits;
        boolean agrees = afterLoop
                || (body.isEmpty()
                        ? before.count == exits
                        : body.stream().allMatch(one -> one.arcs.isEmpty())
                                || leadsTo(before, exits)
                                || (first && lines.get(0).count == exits));
        return agrees || !body.isEmpty()
                ? Optional.of(new Loop(location, agrees ? exits : UNKNOWN, back, UNKNOWN, UNKNOWN))
                : Optional.empty();
    }

    private static boolean leadsTo(Line before, long count) {
        return before.count == count || before.arcs.stream().anyMatch(arc -> arc.count == count);
    }
}
