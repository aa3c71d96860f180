package dev.tripcount.format.pstats;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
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
import dev.tripcount.profile.flow.Cycles;
import dev.tripcount.profile.lines.LineCost;
import dev.tripcount.profile.lines.LineCounter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Reads what {@code profiling.sampling} writes. Its entries are lines that ran, and its counts are samples. */
final class SampledReader {

    /** Not cProfile's metric, so that runs of the two are never compared. */
    private static final Metric TIME = new Metric("sampled_time", "nanoseconds");

    private final ReadContext context;
    private final Map<String, Set<String>> callers = new HashMap<>();

    SampledReader(ReadContext context) {
        this.context = context;
    }

    Reading read(List<Statistics> lines) {
        Map<String, List<Statistics>> byFunction = lines.stream()
                .collect(Collectors.groupingBy(line -> line.symbol().key()));
        for (Statistics line : lines) {
            Set<String> known = callers.computeIfAbsent(line.symbol().key(), key -> new HashSet<>());
            line.callers()
                    .forEach(caller -> known.add(context.detail(caller.symbol().key())));
        }
        Set<String> cycles = Cycles.around(byFunction.keySet(), key -> callers.getOrDefault(key, Set.of()));
        List<CallCost> edges = new ArrayList<>();
        List<FunctionCounts> functions = new ArrayList<>();
        byFunction.forEach((key, own) -> {
            boolean recursive =
                    cycles.contains(key) || callers.getOrDefault(key, Set.of()).contains(key);
            functions.add(function(context.entry(key), own, recursive));
            own.forEach(line -> addCallers(line, recursive, edges));
        });
        Header header = Header.of(
                new Measure(PstatsFormat.ID, TIME.name(), TIME.unit(), Accuracy.SAMPLED, 1),
                sum(lines, Statistics::outermost),
                Set.of(Section.FUNCTIONS));
        return context.reading(
                List.of(TIME),
                TIME.name(),
                metric -> Profile.with(header, functions).callCosts(edges).build());
    }

    /** Under recursion one sample may be counted on several of a function's lines, so their sum is not its total. */
    private FunctionCounts function(String key, List<Statistics> lines, boolean recursive) {
        Symbol symbol = lines.get(0).symbol().atLine(0);
        if (symbol.file() != null) {
            LineCounter.Counter counter = context.lines().in(key, symbol.file());
            lines.forEach(
                    line -> counter.add(new LineCost(line.symbol().line(), line.ownTime(), UNKNOWN, line.totalTime())));
        }
        return new FunctionCounts(
                key,
                symbol,
                UNKNOWN,
                sum(lines, Statistics::ownTime),
                recursive && lines.size() > 1 ? UNKNOWN : sum(lines, Statistics::totalTime),
                Tally.EMPTY);
    }

    /** A caller's samples are counted once for each time that it is on the stack. */
    private static void addCallers(Statistics line, boolean recursive, List<CallCost> edges) {
        for (Statistics.Caller caller : line.callers()) {
            boolean known =
                    !recursive && line.all() > 0 && Counts.known(line.totalTime()) && Counts.known(caller.count());
            edges.add(CallCost.of(
                    caller.symbol().key(),
                    line.symbol().key(),
                    known ? Math.round((double) line.totalTime() / line.all() * caller.count()) : UNKNOWN));
        }
    }

    private static long sum(List<Statistics> lines, ToLongFunction<Statistics> figure) {
        return lines.stream().mapToLong(figure).reduce(0, Counts::addKnown);
    }
}
