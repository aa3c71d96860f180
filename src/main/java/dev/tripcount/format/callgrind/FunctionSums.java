package dev.tripcount.format.callgrind;

import static dev.tripcount.profile.Counts.UNKNOWN;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongLongHashMap;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.text.Words;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a Callgrind file has said of one function so far. Costs are arrays, by event. */
final class FunctionSums {

    /** The calls to one callee. */
    record Edge(long[] costs, LongLongHashMap callsByLine) {}

    /** @param inlinedFrom null within the function's own file */
    record CallInstruction(
            long line, long address, @Nullable String inlinedFrom) {}

    final Symbol symbol;
    final String key;
    final Map<FunctionSums, Edge> callees = new HashMap<>();
    final Map<CallInstruction, Map<FunctionSums, Long>> callsByInstruction = new HashMap<>();
    final Map<String, Branch> jumps = new HashMap<>();

    /** By position, the file of each site that was inlined from another. */
    final Map<String, String> inlinedSites = new HashMap<>();

    /** Those in its own file, as they came. */
    final IntArrayList ownLines = new IntArrayList();

    final ControlFlow flow;
    int line;
    boolean hasDepths;

    private final ReadContext context;
    private final Events events;

    /** Each line's own costs, and then those of its calls. */
    private final Map<String, IntObjectHashMap<long[]>> linesByFile = new HashMap<>(2);

    /** Its own costs, and then the inclusive ones. Made on first use, since a function may be named before the events are. */
    private long @Nullable [] costs;

    FunctionSums(Symbol symbol, String key, ReadContext context, Events events) {
        this.symbol = symbol;
        this.key = key;
        this.context = context;
        this.events = events;
        this.flow = new ControlFlow(context);
    }

    /** One of the parts into which Valgrind split a function. Only its outermost calls count towards its inclusive cost. */
    record Part(FunctionSums function, boolean outermost) {

        void addSelf(long[] own, long line, @Nullable String inlinedFrom) {
            add(function.costs(), 0, own);
            if (outermost) {
                add(function.costs(), own.length, own);
            }
            if (function.line == 0 && inlinedFrom == null) {
                function.line = Symbol.plausibleLine(line);
            }
            function.addToLine(line, inlinedFrom, 0, own);
        }

        void addCall(Part callee, long calls, long[] costs, long line, @Nullable String inlinedFrom) {
            Edge edge = function.addCalls(callee.function, calls, line, inlinedFrom);
            function.addToLine(line, inlinedFrom, costs.length, costs);
            // Where depths are not told apart, a call to itself holds cost that its own lines hold too.
            boolean countedAlready = callee.function == function && callee.outermost;
            if (outermost && !countedAlready) {
                add(function.costs(), costs.length, costs);
            }
            add(edge.costs, 0, costs);
            // A deeper call's cost is inside an outer one's, so for such an edge there is no sum to give.
            if (!callee.outermost || countedAlready) {
                Arrays.fill(edge.costs, UNKNOWN);
            }
        }
    }

    private long[] costs() {
        costs = costs == null ? zeros(2 * events.size()) : costs;
        return costs;
    }

    long self(int event) {
        return costs()[event];
    }

    long inclusive(int event) {
        return costs()[events.size() + event];
    }

    private Edge addCalls(FunctionSums callee, long calls, long line, @Nullable String inlinedFrom) {
        Edge edge = callees.computeIfAbsent(callee, added -> new Edge(zeros(events.size()), new LongLongHashMap()));
        context.use(edge.callsByLine.containsKey(line) ? 0 : Footprint.DETAIL + key.length());
        edge.callsByLine.put(line, Counts.add(edge.callsByLine.get(line), calls));
        if (inlinedFrom != null) {
            place(String.valueOf(line), inlinedFrom);
        }
        return edge;
    }

    void addCall(CallInstruction instruction, FunctionSums callee, long calls) {
        Map<FunctionSums, Long> targets = callsByInstruction.computeIfAbsent(instruction, added -> new HashMap<>(2));
        context.use(targets.containsKey(callee) ? 0 : Footprint.DETAIL);
        targets.merge(callee, calls, Counts::add);
    }

    void addJump(String position, long taken, long notTaken, @Nullable String inlinedFrom) {
        place(position, inlinedFrom);
        Branch earlier = jumps.get(position);
        jumps.put(
                position,
                earlier == null
                        ? new Branch(context.entry(key + ":" + position), taken, notTaken)
                        : earlier.plus(new Branch(earlier.location(), taken, notTaken)));
    }

    void place(String position, @Nullable String inlinedFrom) {
        if (inlinedFrom != null && inlinedSites.putIfAbsent(position, inlinedFrom) == null) {
            context.use(Footprint.ENTRY);
        }
    }

    private void addToLine(long line, @Nullable String inlinedFrom, int offset, long[] costs) {
        String file = inlinedFrom == null ? symbol.file() : CallgrindReader.given(inlinedFrom);
        int number = Symbol.plausibleLine(line);
        if (file != null && number > 0) {
            IntObjectHashMap<long[]> lines = linesByFile.computeIfAbsent(file, added -> new IntObjectHashMap<>());
            long[] sums = lines.get(number);
            if (sums == null) {
                sums = zeros(2 * costs.length);
                lines.put(number, sums);
                if (file.equals(symbol.file())) {
                    ownLines.add(number);
                }
            }
            add(sums, offset, costs);
        }
    }

    private long[] zeros(int size) {
        context.use(Footprint.BUCKET + (long) Long.BYTES * size);
        return new long[size];
    }

    private static void add(long[] sums, int offset, long[] costs) {
        for (int i = 0; i < costs.length; i++) {
            sums[offset + i] = Counts.add(sums[offset + i], costs[i]);
        }
    }

    /** Each is placed at its test. */
    Collection<Loop> loops() {
        if (flow.jumps().size() > MachineLoops.MOST_JUMPS) {
            context.skip("The loops of functions with more than " + Words.count(MachineLoops.MOST_JUMPS, "jump") + ".");
            return List.of();
        }
        Map<String, Loop> loops = new HashMap<>();
        for (MachineLoops.Found loop : MachineLoops.in(flow)) {
            String position =
                    CallgrindReader.position(loop.test().line(), loop.test().from());
            place(position, loop.test().inlinedFrom());
            loops.putIfAbsent(
                    position,
                    new Loop(context.entry(key + ":" + position), loop.entries(), loop.iterations(), UNKNOWN, UNKNOWN));
        }
        return loops.values();
    }

    /** @param recursive if so, one line's calls hold another's, and no line has a total */
    List<FunctionLines> lines(int event, boolean recursive) {
        return linesByFile.entrySet().stream()
                .map(file -> new FunctionLines(key, file.getKey(), lines(file.getValue(), event, recursive)))
                .toList();
    }

    private List<LineCost> lines(IntObjectHashMap<long[]> sums, int event, boolean recursive) {
        return Arrays.stream(sums.keys().toArray())
                .sorted()
                .mapToObj(line -> {
                    long self = sums.get(line)[event];
                    long total = recursive ? UNKNOWN : Counts.add(self, sums.get(line)[events.size() + event]);
                    return new LineCost(line, self, UNKNOWN, total);
                })
                .toList();
    }
}
