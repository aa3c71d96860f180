package dev.tripcount.format.callgrind;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;

import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.ProducerRecords;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.lines.LineCounter;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sums a Callgrind file's costs by function. Valgrind splits one by depth of recursion and by caller, as f'2'caller. */
final class Costs {
    private static final Pattern DEEPER = Pattern.compile("'\\d+('.*)?");
    /** The first call through a PLT goes here, which does not make the site indirect. */
    private static final String RESOLVER = "_dl_runtime_resolve";

    private record Spelling(
            @Nullable String object, @Nullable String file, String name) {}

    private static final class Totals {
        final Symbol symbol;
        final String key;
        final Map<String, Long> callSites = new HashMap<>();
        final Map<Totals, Long> calleeCosts = new HashMap<>();
        final Map<String, Map<String, Long>> targets = new HashMap<>();
        final Map<String, Branch> jumps = new HashMap<>();
        final Map<String, LineCounter.Counter> linesByFile = new HashMap<>(2);

        @Nullable
        ControlFlow flow;

        long self;
        long inclusive;
        long line;
        boolean hasDepths;

        Totals(Symbol symbol, String key) {
            this.symbol = symbol;
            this.key = key;
        }
    }

    private final ReadContext context;
    private final Map<Spelling, Context> contexts = new HashMap<>();
    private final Map<String, Totals> functions = new HashMap<>();

    private final Map<String, String> inlinedSites = new HashMap<>();

    Costs(ReadContext context) {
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

        void addSelf(long cost, long line, @Nullable String inlinedFrom) {
            totals.self = Counts.add(totals.self, cost);
            totals.inclusive = Counts.add(totals.inclusive, outermost ? cost : 0);
            totals.line = totals.line == 0 && inlinedFrom == null ? line : totals.line;
            addToLine(line, inlinedFrom, cost, cost);
        }

        private void addToLine(long line, @Nullable String inlinedFrom, long self, long total) {
            LineCounter lines = context.lines();
            if (lines == null) {
                return;
            }
            String file = inlinedFrom == null ? totals.symbol.file() : CallgrindReader.given(inlinedFrom);
            if (file != null) {
                totals.linesByFile
                        .computeIfAbsent(file, added -> lines.in(totals.key, file))
                        .add(new LineCost(Symbol.plausibleLine(line), self, UNKNOWN, total));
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
                long cost,
                long line,
                @Nullable String instruction,
                @Nullable String inlinedFrom) {
            add(callee.totals.callSites, totals.key + ":" + line, calls);
            place(String.valueOf(line), inlinedFrom);
            addToLine(line, inlinedFrom, 0, cost);
            // Where depths are not told apart, a call to itself holds cost that its own lines hold too.
            boolean countedAlready = callee.totals == totals && callee.outermost;
            totals.inclusive = Counts.add(totals.inclusive, outermost && !countedAlready ? cost : 0);
            // A deeper call's cost is inside an outer one's, so for such an edge there is no sum to give.
            totals.calleeCosts.merge(callee.totals, callee.outermost && !countedAlready ? cost : UNKNOWN, Counts::add);
            if (instruction != null && !callee.totals.symbol.rawName().startsWith(RESOLVER)) {
                Map<String, Long> targets = totals.targets.computeIfAbsent(instruction, site -> new HashMap<>(2));
                add(targets, callee.totals.key, calls);
                if (targets.size() > 1) {
                    place(instruction, inlinedFrom);
                }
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
    private Set<Totals> overcounted(boolean valgrind, long program) {
        boolean depthsApart = valgrind && functions.values().stream().anyMatch(totals -> totals.hasDepths);
        if (depthsApart && functions.values().stream().allMatch(totals -> known(within(program, totals.inclusive)))) {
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

    /** @param valgrind whether Valgrind wrote the file, which alone can tell depths of recursion apart */
    Profile profile(Event event, boolean valgrind) {
        long program =
                functions.values().stream().mapToLong(totals -> totals.self).reduce(0, Counts::add);
        Set<Totals> unsure = overcounted(valgrind, program);
        List<FunctionCounts> counts = new ArrayList<>();
        List<Branch> branches = new ArrayList<>();
        List<Loop> loops = new ArrayList<>();
        List<IndirectCall> sites = new ArrayList<>();
        List<CallCost> edges = new ArrayList<>();
        for (Totals totals : functions.values()) {
            // In a recursion, one line's calls hold another's.
            if (totals.hasDepths || unsure.contains(totals) || totals.calleeCosts.containsKey(totals)) {
                totals.linesByFile.values().forEach(LineCounter.Counter::forgetTotals);
            }
            Tally callSites = Tally.of(totals.callSites);
            Symbol symbol = totals.symbol.atLine(Symbol.plausibleLine(totals.line));
            counts.add(new FunctionCounts(
                    totals.key,
                    symbol,
                    callSites.items().isEmpty() ? UNKNOWN : callSites.total(),
                    totals.self,
                    unsure.contains(totals) ? UNKNOWN : within(program, totals.inclusive),
                    callSites));
            branches.addAll(totals.jumps.values());
            loops.addAll(loops(totals));
            totals.calleeCosts.forEach((callee, cost) -> edges.add(
                    CallCost.of(totals.key, callee.key, unsure.contains(callee) ? UNKNOWN : within(program, cost))));
            totals.targets.forEach((instruction, targets) -> {
                if (targets.size() > 1) {
                    Tally tally = Tally.of(targets);
                    sites.add(new IndirectCall(context.entry(totals.key + ":" + instruction), tally.total(), tally));
                }
            });
        }
        Set<Section> recorded = EnumSet.of(Section.FUNCTIONS);
        if (!branches.isEmpty()) {
            recorded.add(Section.BRANCHES);
        }
        if (functions.values().stream()
                .anyMatch(totals -> totals.flow != null && !totals.flow.jumps().isEmpty())) {
            recorded.add(Section.LOOPS);
        }
        if (functions.values().stream().anyMatch(totals -> !totals.targets.isEmpty())) {
            recorded.add(Section.INDIRECT_CALLS);
        }
        return new Profile(
                Header.of(event.measure(), event.samples(program), recorded),
                counts,
                branches,
                loops,
                List.of(),
                sites,
                Stacks.NONE,
                edges,
                inlinedSites,
                ProducerRecords.NONE,
                List.of());
    }
}
