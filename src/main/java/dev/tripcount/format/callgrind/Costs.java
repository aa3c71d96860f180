package dev.tripcount.format.callgrind;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntObjectHashMap;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.flow.Cycles;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sums a Callgrind file's costs by function. Valgrind splits one by depth of recursion and by caller, as f'2'caller. */
final class Costs {
    private static final Pattern DEEPER = Pattern.compile("'\\d+('.*)?");

    private record Spelling(
            @Nullable String object, @Nullable String file, String name) {}

    private final class Totals {
        final Symbol symbol;
        final String key;
        final Map<String, Long> callSites = new HashMap<>();
        final Map<Totals, long[]> calleeCosts = new HashMap<>();

        final Map<String, Branch> jumps = new HashMap<>();
        /** Each line's own costs, and then those of its calls. */
        final Map<String, IntObjectHashMap<long[]>> linesByFile = new HashMap<>(2);

        /** Made on first use, since a function may be named before the events are. */
        private long @Nullable [] self;

        private long @Nullable [] inclusive;

        @Nullable
        ControlFlow flow;

        /** Those in its own file, as they came. */
        final IntArrayList ownLines = new IntArrayList();

        int line;
        boolean hasDepths;

        Totals(Symbol symbol, String key) {
            this.symbol = symbol;
            this.key = key;
        }

        long[] self() {
            self = self == null ? zeros(events.size()) : self;
            return self;
        }

        long[] inclusive() {
            inclusive = inclusive == null ? zeros(events.size()) : inclusive;
            return inclusive;
        }
    }

    private final ReadContext context;
    private final Events events;
    private final Map<Spelling, Context> contexts = new HashMap<>();
    private final Map<String, Totals> functions = new HashMap<>();

    private final Map<String, String> inlinedSites = new HashMap<>();

    private final CallInstructions instructions;

    Costs(ReadContext context, Events events) {
        this.instructions = new CallInstructions(context);
        this.events = events;
        this.context = context;
    }

    /** One of the parts into which a function was split. Only its outermost calls count towards its inclusive cost. */
    final class Context {
        private final Totals totals;
        private final boolean outermost;

        private Context(Totals totals, boolean outermost) {
            this.totals = totals;
            this.outermost = outermost;
        }

        ControlFlow flow() {
            if (totals.flow == null) {
                totals.flow = new ControlFlow(context);
            }
            return totals.flow;
        }

        void addSelf(long[] costs, long line, @Nullable String inlinedFrom) {
            add(totals.self(), 0, costs);
            if (outermost) {
                add(totals.inclusive(), 0, costs);
            }
            totals.line = totals.line == 0 && inlinedFrom == null ? Symbol.plausibleLine(line) : totals.line;
            addToLine(line, inlinedFrom, 0, costs);
        }

        private void addToLine(long line, @Nullable String inlinedFrom, int offset, long[] costs) {
            String file = inlinedFrom == null ? totals.symbol.file() : CallgrindReader.given(inlinedFrom);
            int number = Symbol.plausibleLine(line);
            if (file != null && number > 0) {
                IntObjectHashMap<long[]> lines =
                        totals.linesByFile.computeIfAbsent(file, added -> new IntObjectHashMap<>());
                long[] sums = lines.get(number);
                if (sums == null) {
                    sums = zeros(2 * costs.length);
                    lines.put(number, sums);
                    if (file.equals(totals.symbol.file())) {
                        totals.ownLines.add(number);
                    }
                }
                add(sums, offset, costs);
            }
        }

        private void place(String position, @Nullable String inlinedFrom) {
            if (inlinedFrom != null && inlinedSites.putIfAbsent(totals.key + ":" + position, inlinedFrom) == null) {
                context.use(Footprint.ENTRY);
            }
        }

        void addCall(
                Context callee,
                long calls,
                long[] costs,
                long line,
                @Nullable Long address,
                @Nullable String inlinedFrom) {
            add(callee.totals.callSites, totals.key + ":" + line, calls);
            place(String.valueOf(line), inlinedFrom);
            addToLine(line, inlinedFrom, costs.length, costs);
            // Where depths are not told apart, a call to itself holds cost that its own lines hold too.
            boolean countedAlready = callee.totals == totals && callee.outermost;
            if (outermost && !countedAlready) {
                add(totals.inclusive(), 0, costs);
            }
            long[] edge = totals.calleeCosts.computeIfAbsent(callee.totals, added -> zeros(costs.length));
            add(edge, 0, costs);
            // A deeper call's cost is inside an outer one's, so for such an edge there is no sum to give.
            if (!callee.outermost || countedAlready) {
                Arrays.fill(edge, UNKNOWN);
            }
            if (address != null) {
                instructions.add(totals.symbol, line, address, inlinedFrom, callee.totals.symbol, calls);
            }
        }

        void addJump(String position, long taken, long notTaken, @Nullable String inlinedFrom) {
            place(position, inlinedFrom);
            Branch earlier = totals.jumps.get(position);
            totals.jumps.put(
                    position,
                    earlier == null
                            ? new Branch(context.entry(totals.key + ":" + position), taken, notTaken)
                            : earlier.plus(new Branch(earlier.location(), taken, notTaken)));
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

    private void add(Map<String, Long> counts, String name, long count) {
        counts.merge(counts.containsKey(name) ? name : context.detail(name), count, Counts::add);
    }

    Context context(@Nullable String object, @Nullable String file, String name) {
        return contexts.computeIfAbsent(new Spelling(object, file, name), spelling -> {
            int split = suffixStart(context.detail(name));
            String plain = name.substring(0, split);
            Symbol symbol = new Symbol(plain, plain, file, object, 0, null);
            Totals totals = functions.computeIfAbsent(symbol.key(), key -> new Totals(symbol, context.entry(key)));
            boolean deeper = DEEPER.matcher(name).region(split, name.length()).matches();
            totals.hasDepths |= deeper;
            return new Context(totals, !deeper);
        });
    }

    /** The first apostrophe that is not inside brackets, as a Rust lifetime is, or at the end, as a prime is. */
    private static int suffixStart(String name) {
        int depth = 0;
        for (int i = 0; i < name.length() - 1; i++) {
            char character = name.charAt(i);
            if (i > 0 && character == '\'' && (depth <= 0 || Character.isDigit(name.charAt(i + 1)))) {
                return i;
            }
            boolean inOperator = name.startsWith("operator<", i - 8) || name.startsWith("operator<<", i - 9);
            depth += ("<([".indexOf(character) >= 0 && !inOperator ? 1 : 0) - (">)]".indexOf(character) >= 0 ? 1 : 0);
        }
        return name.length();
    }

    /**
     * The functions whose totals may count a cost twice: those on a cycle, unless depths of recursion are told apart.
     * Valgrind's --separate-recs turns that off, for all functions or for some, and the file does not say so.
     */
    private Set<Totals> overcounted(boolean valgrind, long program, int event) {
        boolean depthsApart = valgrind && functions.values().stream().anyMatch(totals -> totals.hasDepths);
        if (depthsApart
                && functions.values().stream().allMatch(totals -> known(within(program, totals.inclusive()[event])))) {
            return Set.of();
        }
        Set<Totals> onCycles = Cycles.around(functions.values(), totals -> totals.calleeCosts.keySet());
        onCycles.removeIf(totals -> valgrind && totals.hasDepths);
        return onCycles;
    }

    /** No part costs more than the whole. Producers that round each line may pass it by a little. */
    private static long within(long program, long cost) {
        return cost - program > program / 100 ? UNKNOWN : Math.min(cost, program);
    }

    /** Each is placed at its test. */
    private Collection<Loop> loops(Totals totals) {
        Map<String, Loop> loops = new HashMap<>();
        if (totals.flow != null && totals.flow.jumps().size() > MachineLoops.MOST_JUMPS) {
            context.skip("The loops of functions with more than " + Words.count(MachineLoops.MOST_JUMPS, "jump") + ".");
        } else if (totals.flow != null) {
            for (MachineLoops.Found loop : MachineLoops.in(totals.flow)) {
                String position =
                        CallgrindReader.position(loop.test().line(), loop.test().from());
                new Context(totals, true).place(position, loop.test().inlinedFrom());
                loops.putIfAbsent(
                        position,
                        new Loop(
                                context.entry(totals.key + ":" + position),
                                loop.entries(),
                                loop.iterations(),
                                UNKNOWN,
                                UNKNOWN));
            }
        }
        return loops.values();
    }

    private void findStarts() {
        functions.values().stream()
                .filter(totals -> !totals.ownLines.isEmpty())
                .collect(Collectors.groupingBy(totals -> requireNonNull(totals.symbol.file())))
                .forEach((file, inFile) -> {
                    StartLines starts = new StartLines(inFile.stream()
                            .map(totals -> totals.ownLines.toArray())
                            .toList());
                    for (int i = 0; i < inFile.size(); i++) {
                        inFile.get(i).line = starts.of(i);
                    }
                });
    }

    /** What is the same in every event: calls, branches, loops and indirect calls. */
    Profile sites() {
        List<FunctionCounts> counts = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        List<Loop> loops = new ArrayList<>();
        findStarts();
        for (Totals totals : functions.values()) {
            Tally callSites = Tally.of(totals.callSites);
            Symbol symbol = totals.symbol.atLine(totals.line);
            counts.add(new FunctionCounts(
                    totals.key,
                    symbol,
                    callSites.items().isEmpty() ? UNKNOWN : callSites.total(),
                    UNKNOWN,
                    UNKNOWN,
                    callSites));
            branches.addAll(totals.jumps.values());
            loops.addAll(loops(totals));
            instructions.classify(totals.key, totals.flow, new Context(totals, true)::place);
        }
        Set<Section> recorded = EnumSet.of(Section.FUNCTIONS);
        if (!branches.isEmpty()) {
            recorded.add(Section.BRANCHES);
        }
        if (functions.values().stream()
                .anyMatch(totals -> totals.flow != null && !totals.flow.jumps().isEmpty())) {
            recorded.add(Section.LOOPS);
        }
        if (!instructions.isEmpty()) {
            recorded.add(Section.INDIRECT_CALLS);
        }
        return new Profile(
                        Header.of(Measure.events(CallgrindFormat.ID), UNKNOWN, recorded),
                        counts,
                        branches,
                        loops,
                        List.of(),
                        instructions.indirect())
                .copy()
                .directCalls(instructions.direct())
                .inlinedSites(inlinedSites)
                .build();
    }

    /**
     * @param position of the event's costs
     * @param valgrind whether Valgrind wrote the file, which alone can tell depths of recursion apart
     */
    Profile profile(Profile sites, Event event, int position, boolean valgrind) {
        long program = functions.values().stream()
                .mapToLong(totals -> totals.self()[position])
                .reduce(0, Counts::add);
        Set<Totals> unsure = overcounted(valgrind, program, position);
        List<FunctionCounts> counts = new ArrayList<>();
        List<CallCost> edges = new ArrayList<>();
        List<FunctionLines> lines = new ArrayList<>();
        for (FunctionCounts function : sites.functions()) {
            Totals totals = requireNonNull(functions.get(function.key()));
            counts.add(function.withSelfCost(totals.self()[position])
                    .withTotalCost(unsure.contains(totals) ? UNKNOWN : within(program, totals.inclusive()[position])));
            totals.calleeCosts.forEach((callee, costs) -> edges.add(CallCost.of(
                    totals.key, callee.key, unsure.contains(callee) ? UNKNOWN : within(program, costs[position]))));
            // In a recursion, one line's calls hold another's.
            boolean recursive = totals.hasDepths || unsure.contains(totals) || totals.calleeCosts.containsKey(totals);
            totals.linesByFile.forEach(
                    (file, sums) -> lines.add(new FunctionLines(totals.key, file, lines(sums, position, recursive))));
        }
        return sites.copy()
                .header(Header.of(
                        event.measure(), event.samples(program), sites.header().recorded()))
                .functions(counts)
                .callCosts(edges)
                .lines(lines)
                .build();
    }

    private List<LineCost> lines(IntObjectHashMap<long[]> sums, int position, boolean recursive) {
        return Arrays.stream(sums.keys().toArray())
                .sorted()
                .mapToObj(line -> {
                    long self = sums.get(line)[position];
                    return new LineCost(
                            line,
                            self,
                            UNKNOWN,
                            recursive ? UNKNOWN : Counts.add(self, sums.get(line)[events.size() + position]));
                })
                .toList();
    }
}
