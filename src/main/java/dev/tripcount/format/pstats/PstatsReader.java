package dev.tripcount.format.pstats;

import static dev.tripcount.profile.Counts.UNKNOWN;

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

/** Reads what cProfile writes. Its entries are functions. */
final class PstatsReader {
    private static final Metric TIME = new Metric("time", "nanoseconds");
    private static final Metric CALLS = new Metric("calls", "calls");

    private final ReadContext context;
    private final Map<Symbol, Symbol> numbered = new HashMap<>();

    PstatsReader(ReadContext context) {
        this.context = context;
    }

    Reading read(List<Statistics> all) {
        List<Symbol> symbols = all.stream().map(Statistics::symbol).toList();
        List<Symbol> distinct = SameNamedFunctions.numbered(symbols);
        IntStream.range(0, symbols.size()).forEach(i -> numbered.put(symbols.get(i), distinct.get(i)));
        List<CallCost> edges = new ArrayList<>();
        List<FunctionCounts> functions = IntStream.range(0, symbols.size())
                .mapToObj(i -> function(distinct.get(i), all.get(i), edges))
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

    private FunctionCounts function(Symbol symbol, Statistics stats, List<CallCost> edges) {
        String key = context.entry(symbol.key());
        List<Tally.Item> sites = new ArrayList<>();
        for (Statistics.Caller from : stats.callers()) {
            String caller = numbered.getOrDefault(from.symbol(), from.symbol()).key();
            sites.add(new Tally.Item(context.detail(caller + ":call"), from.count()));
            if (Counts.known(from.time())) {
                context.use(Footprint.DETAIL + (long) caller.length() + key.length());
                edges.add(CallCost.of(caller, key, from.time()));
            }
        }
        return new FunctionCounts(key, symbol, stats.all(), stats.ownTime(), stats.totalTime(), new Tally(sites));
    }
}
