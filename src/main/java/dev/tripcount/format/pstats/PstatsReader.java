package dev.tripcount.format.pstats;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.SameNamedFunctions;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The file maps (file, line, name) to (outermost calls, calls, own time, cumulative time, callers). */
final class PstatsReader {
    private static final Metric TIME = new Metric("time", "nanoseconds");

    /** Unlike times, these repeat, so they can gate a build. */
    private static final Metric CALLS = new Metric("calls", "calls");

    private static final String BUILT_IN = "~";

    private final Bytes in;
    private final ReadContext context;
    private final Map<Symbol, Symbol> numbered = new HashMap<>();

    PstatsReader(Bytes in, ReadContext context) {
        this.in = in;
        this.context = context;
    }

    Reading read() {
        List<Object> items =
                as(Marshal.Dictionary.class, new Marshal(in, context).value()).items();
        if (in.remaining() > 0) {
            throw in.broken("other data follows its end");
        }
        List<Symbol> symbols = IntStream.range(0, items.size() / 2)
                .mapToObj(i -> symbol(items.get(2 * i)))
                .toList();
        List<Symbol> distinct = SameNamedFunctions.numbered(symbols);
        IntStream.range(0, symbols.size()).forEach(i -> numbered.put(symbols.get(i), distinct.get(i)));
        List<CallCost> edges = new ArrayList<>();
        List<FunctionCounts> functions = IntStream.range(0, symbols.size())
                .mapToObj(i -> function(distinct.get(i), tuple(items.get(2 * i + 1), 5), edges))
                .toList();
        return context.reading(
                List.of(TIME, CALLS),
                TIME.name(),
                metric -> metric.equals(TIME.name()) ? timed(functions, edges) : counted(functions));
    }

    private static Profile timed(List<FunctionCounts> functions, List<CallCost> edges) {
        // Times are rounded one by one, and no function takes longer than the program.
        long program = functions.stream().mapToLong(FunctionCounts::selfCost).reduce(0, Counts::addKnown);
        return Profile.with(
                        header(TIME, Accuracy.MEASURED),
                        functions.stream()
                                .map(function -> function.withTotalCost(Math.min(function.totalCost(), program)))
                                .toList())
                .callCosts(edges)
                .build();
    }

    private static Profile counted(List<FunctionCounts> functions) {
        return Profile.with(
                        header(CALLS, Accuracy.EXACT),
                        functions.stream()
                                .map(function ->
                                        function.withSelfCost(function.calls()).withTotalCost(UNKNOWN))
                                .toList())
                .build();
    }

    private static Header header(Metric metric, Accuracy accuracy) {
        return Header.of(
                new Measure(PstatsFormat.ID, metric.name(), metric.unit(), accuracy, 1),
                UNKNOWN,
                Set.of(Section.FUNCTIONS));
    }

    private Symbol symbol(Object key) {
        List<?> parts = tuple(key, 3);
        String file = as(String.class, parts.get(0));
        String name = as(String.class, parts.get(2));
        // A built-in function's description may hold its type's address, which differs from run to run.
        return file.equals(BUILT_IN)
                ? Symbol.named(name.replaceFirst(" at 0x\\p{XDigit}+", ""))
                : Symbol.inFile(name, file, Symbol.plausibleLine(as(Long.class, parts.get(1))));
    }

    private FunctionCounts function(Symbol symbol, List<?> stats, List<CallCost> edges) {
        String key = context.entry(symbol.key());
        List<Object> callers = as(Marshal.Dictionary.class, stats.get(4)).items();
        List<Tally.Item> sites = new ArrayList<>();
        for (int i = 0; i < callers.size(); i += 2) {
            Symbol plain = symbol(callers.get(i));
            String caller = numbered.getOrDefault(plain, plain).key();
            // The profile module gives only the calls. In cProfile's tuple they come first.
            List<?> edge = callers.get(i + 1) instanceof Long ? null : tuple(callers.get(i + 1), 4);
            sites.add(new Tally.Item(
                    context.detail(caller + ":call"), count(edge == null ? callers.get(i + 1) : edge.get(0))));
            if (edge != null) {
                context.use(Footprint.DETAIL + (long) caller.length() + key.length());
                edges.add(CallCost.of(caller, key, nanoseconds(edge.get(3))));
            }
        }
        return new FunctionCounts(
                key,
                symbol,
                count(stats.get(1)),
                nanoseconds(stats.get(2)),
                nanoseconds(stats.get(3)),
                new Tally(sites));
    }

    private long count(Object value) {
        long count = as(Long.class, value);
        return count < 0 ? context.leaveOut(count + " calls") : count;
    }

    private long nanoseconds(Object value) {
        double nanoseconds = as(Number.class, value).doubleValue() * 1e9;
        return nanoseconds > -1 && nanoseconds < 0x1p62
                ? Math.max(0, Math.round(nanoseconds))
                : context.leaveOut(value + " seconds");
    }

    private List<?> tuple(Object value, int size) {
        List<?> items = as(List.class, value);
        if (items.size() != size) {
            throw notStatistics();
        }
        return items;
    }

    private <T> T as(Class<T> type, @Nullable Object value) {
        if (!type.isInstance(value)) {
            throw notStatistics();
        }
        return type.cast(value);
    }

    private ProfileException notStatistics() {
        return new ProfileException(
                "This is a dictionary that Python has marshalled, but not one of cProfile's. Write the file with: python -m cProfile -o profile.prof app.py");
    }
}
