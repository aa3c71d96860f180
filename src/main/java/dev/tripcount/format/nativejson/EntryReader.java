package dev.tripcount.format.nativejson;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Histogram;
import dev.tripcount.profile.IndirectCall;
import dev.tripcount.profile.Keyed;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Specialization;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the entries of a native file's five maps. */
final class EntryReader {
    private static final long MISSING = -2;

    private static final long NEVER_ENTERED = Integer.MAX_VALUE;

    private static final List<String> SPECIALIZATION = List.of("attempts", "failures", "deopts", "hits", "misses");

    private final EntryShape<FunctionCounts> functions =
            new EntryShape<>(Section.FUNCTIONS, Derived.FUNCTION, "call_count", "total_cycles");
    private final EntryShape<Branch> branches =
            new EntryShape<>(Section.BRANCHES, Derived.BRANCH, "taken_count", "not_taken_count");
    private final EntryShape<Loop> loops =
            new EntryShape<>(Section.LOOPS, Derived.LOOP, "entry_count", "total_iterations", "max_iterations");
    private final EntryShape<Block> blocks =
            new EntryShape<>(Section.BLOCKS, Derived.BLOCK, "execution_count", "instruction_count", "total_cycles");
    private final EntryShape<IndirectCall> indirectCalls =
            new EntryShape<>(Section.INDIRECT_CALLS, Derived.INDIRECT_CALL, "total_calls");

    private final JsonInput json;
    private final ReadContext context;
    /** The positions, in the file's order, of the functions that have no field self_cost. */
    private final BitSet withoutSelfCost = new BitSet();

    private final Map<String, Long> totalCosts = new HashMap<>();
    private final List<CallCost> callCosts = new ArrayList<>();
    private final List<FunctionLines> lines = new ArrayList<>();
    private int functionsRead;

    /** The fields of an entry that are neither plain counts nor derived. */
    private static final class Extras {
        long selfCost = MISSING;
        long minIterations = MISSING;
        int line;
        Tally tally = Tally.EMPTY;
        List<LineCost> lines = List.of();

        @Nullable
        String file;

        @Nullable
        String rawName;

        @Nullable
        String readableName;

        @Nullable
        String object;

        @Nullable
        String variant;

        @Nullable
        Histogram histogram;

        @Nullable
        Specialization specialization;
    }

    EntryReader(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
    }

    FunctionCounts function(String key) {
        Extras extras = new Extras();
        long[] counts = functions.read(json, name -> {
            switch (name) {
                case "self_cost" -> extras.selfCost = json.count();
                case "call_sites" -> extras.tally = tally();
                case "file" -> extras.file = json.isNull() ? null : context.detail(json.string());
                case "lines" -> extras.lines = lines();
                case "raw_name" -> extras.rawName = text();
                case "readable_name" -> extras.readableName = text();
                case "object" -> extras.object = text();
                case "variant" -> extras.variant = text();
                case "total_cost" -> {
                    context.use(Footprint.DETAIL);
                    totalCosts.put(key, json.count());
                }
                case "caller_costs" ->
                    tally().items().forEach(caller -> callCosts.add(CallCost.of(caller.key(), key, caller.count())));
                default -> common(name, extras);
            }
        });
        String rawName = requireNonNullElse(extras.rawName, key);
        Symbol symbol = new Symbol(
                rawName,
                requireNonNullElse(extras.readableName, rawName),
                extras.file == null || extras.file.isEmpty() ? null : extras.file,
                extras.object,
                extras.line,
                extras.variant);
        if (!extras.lines.isEmpty() && symbol.file() != null) {
            lines.add(new FunctionLines(key, symbol.file(), extras.lines));
        }
        withoutSelfCost.set(functionsRead++, extras.selfCost == MISSING);
        long selfCost = Math.max(extras.selfCost, UNKNOWN);
        return functions.checked(new FunctionCounts(key, symbol, counts[0], selfCost, counts[1], extras.tally));
    }

    /** Among functions that have self cost, a missing one is 0, like any count. They must be in the file's order. */
    List<FunctionCounts> withSelfCostsSettled(List<FunctionCounts> read) {
        if (read.stream().anyMatch(function -> known(function.selfCost()))) {
            withoutSelfCost.stream().forEach(at -> read.set(at, read.get(at).withSelfCost(0)));
        }
        return read;
    }

    /** For a file that names its metric, where total_cost takes the place of total_cycles. */
    List<FunctionCounts> withTotalCosts(List<FunctionCounts> read) {
        return read.stream()
                .map(function -> function.withTotalCost(totalCosts.getOrDefault(function.key(), UNKNOWN)))
                .toList();
    }

    List<FunctionLines> functionLines() {
        return lines;
    }

    List<CallCost> callCosts() {
        return callCosts;
    }

    boolean hasCostsWithCallees() {
        return !totalCosts.isEmpty() || !callCosts.isEmpty();
    }

    Branch branch(String key) {
        Extras extras = new Extras();
        long[] truths = {UNKNOWN, UNKNOWN};
        long[] counts = branches.read(json, name -> {
            switch (name) {
                case "true_count" -> truths[0] = json.count();
                case "false_count" -> truths[1] = json.count();
                default -> common(name, extras);
            }
        });
        return branches.checked(
                known(truths[0]) || known(truths[1])
                        ? new Branch(key, truths[0], truths[1], extras.line, true)
                        : new Branch(key, counts[0], counts[1], extras.line));
    }

    Loop loop(String key) {
        Extras extras = new Extras();
        long[] counts = loops.read(json, name -> {
            switch (name) {
                case "min_iterations" -> extras.minIterations = json.count();
                case "histogram" -> extras.histogram = json.isNull() ? null : histogram();
                default -> common(name, extras);
            }
        });
        long min = extras.minIterations;
        if (counts[0] == 0 && (min == MISSING || min == NEVER_ENTERED)) {
            min = UNKNOWN;
        } else if (min == MISSING) {
            min = 0;
        }
        return loops.checked(new Loop(key, counts[0], counts[1], min, counts[2], extras.histogram, extras.line));
    }

    Block block(String key) {
        Extras extras = new Extras();
        long[] counts = blocks.read(json, name -> common(name, extras));
        return blocks.checked(new Block(key, counts[0], counts[1], counts[2], extras.line));
    }

    IndirectCall indirectCall(String key) {
        Extras extras = new Extras();
        long[] counts = indirectCalls.read(json, name -> {
            switch (name) {
                case "targets" -> extras.tally = tally();
                case "specialization" -> extras.specialization = json.isNull() ? null : specialization();
                default -> common(name, extras);
            }
        });
        return indirectCalls.checked(
                new IndirectCall(key, counts[0], extras.tally, extras.specialization, extras.line));
    }

    void report() {
        Stream.of(functions, branches, loops, blocks, indirectCalls).forEach(shape -> shape.report(context));
    }

    /** A repeated key is ambiguous: most JSON libraries would keep the last, and a merge would add them. */
    static <T extends Keyed<T>> List<T> withoutRepeats(JsonInput json, List<T> entries) {
        return Keyed.sorted(entries, (first, second) -> {
            throw json.broken("holds the key " + Words.quoted(first.key()) + " twice. Keep one, or add them up");
        });
    }

    private void common(String name, Extras extras) {
        if (name.equals("line")) {
            extras.line = json.small();
        } else {
            skip(name);
        }
    }

    private void skip(String name) {
        if (!name.equals("name") && !name.equals("location")) {
            context.skip("The unknown field " + Words.quoted(name) + " of some entries.");
        }
        json.skip();
    }

    private @Nullable String text() {
        return json.scalar() instanceof String text && !text.isEmpty() ? context.detail(text) : null;
    }

    private Tally tally() {
        List<Tally.Item> items = new ArrayList<>();
        json.fields(name -> items.add(new Tally.Item(context.detail(name), json.count())));
        return items.isEmpty() ? Tally.EMPTY : new Tally(items.size() == 1 ? items : withoutRepeats(json, items));
    }

    private List<LineCost> lines() {
        List<LineCost> read = new ArrayList<>();
        json.elements(() -> {
            List<Long> numbers = new ArrayList<>(3);
            json.elements(() -> {
                context.use(Footprint.BUCKET / 3);
                numbers.add(json.count());
            });
            if (numbers.size() != 3) {
                throw json.broken("must be [line, self_cost, count]");
            }
            read.add(new LineCost(Symbol.plausibleLine(numbers.get(0)), numbers.get(1), numbers.get(2), UNKNOWN));
        });
        return read;
    }

    private Histogram histogram() {
        List<Histogram.Bucket> buckets = new ArrayList<>();
        json.elements(() -> {
            List<Long> numbers = new ArrayList<>(3);
            json.elements(() -> {
                context.use(Footprint.BUCKET / 3);
                numbers.add(json.count());
            });
            if (numbers.size() != 3 || numbers.contains(UNKNOWN) || numbers.get(0) > numbers.get(1)) {
                throw json.broken("must be [low, high, entries], with low at most high");
            }
            buckets.add(new Histogram.Bucket(numbers.get(0), numbers.get(1), numbers.get(2)));
        });
        return new Histogram(buckets);
    }

    private Specialization specialization() {
        long[] counts = new long[SPECIALIZATION.size()];
        json.fields(name -> {
            if (SPECIALIZATION.contains(name)) {
                counts[SPECIALIZATION.indexOf(name)] = json.count();
            } else {
                skip(name);
            }
        });
        return new Specialization(counts[0], counts[1], counts[2], counts[3], counts[4]);
    }
}
