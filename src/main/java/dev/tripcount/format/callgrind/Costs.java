package dev.tripcount.format.callgrind;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.cursors.LongLongCursor;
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
import dev.tripcount.profile.flow.Cycles;
import dev.tripcount.profile.lines.FunctionLines;
import java.util.ArrayList;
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

    private final ReadContext context;
    private final Events events;
    private final Map<Spelling, FunctionSums.Part> parts = new HashMap<>();
    private final Map<String, FunctionSums> functions = new HashMap<>();

    Costs(ReadContext context, Events events) {
        this.events = events;
        this.context = context;
    }

    FunctionSums.Part part(@Nullable String object, @Nullable String file, String name) {
        return parts.computeIfAbsent(new Spelling(object, file, name), spelling -> {
            int split = suffixStart(context.detail(name));
            String plain = name.substring(0, split);
            Symbol symbol = new Symbol(plain, plain, file, object, 0, null);
            FunctionSums function = functions.computeIfAbsent(
                    symbol.key(), key -> new FunctionSums(symbol, context.entry(key), context, events));
            boolean deeper = DEEPER.matcher(name).region(split, name.length()).matches();
            function.hasDepths |= deeper;
            return new FunctionSums.Part(function, !deeper);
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
    private Set<FunctionSums> overcounted(boolean valgrind, long program, int event) {
        boolean depthsApart = valgrind && functions.values().stream().anyMatch(sums -> sums.hasDepths);
        if (depthsApart
                && functions.values().stream().allMatch(sums -> known(within(program, sums.inclusive(event))))) {
            return Set.of();
        }
        Set<FunctionSums> onCycles = Cycles.around(functions.values(), sums -> sums.callees.keySet());
        onCycles.removeIf(sums -> valgrind && sums.hasDepths);
        return onCycles;
    }

    /** No part costs more than the whole. Producers that round each line may pass it by a little. */
    private static long within(long program, long cost) {
        return cost - program > program / 100 ? UNKNOWN : Math.min(cost, program);
    }

    private Map<FunctionSums, List<Tally.Item>> callSites() {
        Map<FunctionSums, List<Tally.Item>> byCallee = new HashMap<>();
        for (FunctionSums caller : functions.values()) {
            caller.callees.forEach((callee, edge) -> {
                for (LongLongCursor line : edge.callsByLine()) {
                    byCallee.computeIfAbsent(callee, added -> new ArrayList<>())
                            .add(new Tally.Item(caller.key + ":" + line.key, line.value));
                }
            });
        }
        return byCallee;
    }

    private void findStarts() {
        functions.values().stream()
                .filter(sums -> !sums.ownLines.isEmpty())
                .collect(Collectors.groupingBy(sums -> requireNonNull(sums.symbol.file())))
                .forEach((file, inFile) -> {
                    StartLines starts = new StartLines(
                            inFile.stream().map(sums -> sums.ownLines.toArray()).toList());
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
        Map<String, String> inlinedSites = new HashMap<>();
        CallInstructions instructions = new CallInstructions(context);
        Map<FunctionSums, List<Tally.Item>> callSites = callSites();
        findStarts();
        for (FunctionSums sums : functions.values()) {
            Tally callers = new Tally(callSites.getOrDefault(sums, List.of()));
            long calls = callers.items().isEmpty() ? UNKNOWN : callers.total();
            counts.add(new FunctionCounts(sums.key, sums.symbol.atLine(sums.line), calls, UNKNOWN, UNKNOWN, callers));
            branches.addAll(sums.jumps.values());
            loops.addAll(sums.loops());
            instructions.classify(sums);
            sums.inlinedSites.forEach((position, file) -> inlinedSites.put(sums.key + ":" + position, file));
        }
        Set<Section> recorded = EnumSet.of(Section.FUNCTIONS);
        if (!branches.isEmpty()) {
            recorded.add(Section.BRANCHES);
        }
        if (functions.values().stream().anyMatch(sums -> !sums.flow.jumps().isEmpty())) {
            recorded.add(Section.LOOPS);
        }
        if (functions.values().stream().anyMatch(sums -> !sums.callsByInstruction.isEmpty())) {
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
                .mapToLong(sums -> sums.self(position))
                .reduce(0, Counts::add);
        Set<FunctionSums> unsure = overcounted(valgrind, program, position);
        List<FunctionCounts> counts = new ArrayList<>();
        List<CallCost> edges = new ArrayList<>();
        List<FunctionLines> lines = new ArrayList<>();
        for (FunctionCounts function : sites.functions()) {
            FunctionSums sums = requireNonNull(functions.get(function.key()));
            counts.add(function.withSelfCost(sums.self(position))
                    .withTotalCost(unsure.contains(sums) ? UNKNOWN : within(program, sums.inclusive(position))));
            sums.callees.forEach((callee, edge) -> edges.add(CallCost.of(
                    sums.key,
                    callee.key,
                    unsure.contains(callee) ? UNKNOWN : within(program, edge.costs()[position]))));
            lines.addAll(
                    sums.lines(position, sums.hasDepths || unsure.contains(sums) || sums.callees.containsKey(sums)));
        }
        return sites.copy()
                .header(Header.of(
                        event.measure(), event.samples(program), sites.header().recorded()))
                .functions(counts)
                .callCosts(edges)
                .lines(lines)
                .build();
    }
}
