package dev.tripcount.format.lcov;

import static dev.tripcount.profile.Counts.UNKNOWN;

import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SameNamedFunctions;
import dev.tripcount.format.SourceRanges;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.llvm.CounterProfiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One source file's functions, summed over its sections. FNDA gives only a name, which several may share. */
final class Functions {
    /** A line of 0 is unknown. */
    record Span(int start, int end) {}

    /** What the open section says of one name, in order. */
    private record Listed(List<Span> spans, List<Long> counts) {}

    private record Function(int end, long calls) {
        Function plus(Function other) {
            return new Function(Math.max(end, other.end), Counts.add(calls, other.calls));
        }
    }

    private static final class Name {
        final Map<Integer, Function> byStart = new TreeMap<>();
        /** The calls that cannot be given to one line. */
        long unplaced;
        /** Whether one section has it on several lines. Between sections, a function may just have moved. */
        boolean shared;
    }

    private final String path;
    private final ReadContext context;
    private final Map<String, Listed> section = new LinkedHashMap<>();
    private final Map<String, Name> names = new LinkedHashMap<>();

    Functions(String path, ReadContext context) {
        this.path = path;
        this.context = context;
    }

    void declare(String fullName, Span span) {
        listed(fullName).spans().add(span);
    }

    void count(String fullName, long calls) {
        listed(fullName).counts().add(calls);
    }

    private Listed listed(String fullName) {
        context.detail(fullName);
        return section.computeIfAbsent(fullName, added -> new Listed(new ArrayList<>(1), new ArrayList<>(1)));
    }

    /** Producers list the counts in the order of the declarations, which pairs them if none is left out. */
    void endSection() {
        section.forEach((fullName, listed) -> {
            Name name = name(fullName);
            List<Span> spans = listed.spans();
            List<Long> counts = listed.counts();
            boolean paired = spans.size() == counts.size();
            for (int i = 0; i < spans.size(); i++) {
                Span span = spans.get(i);
                name.shared |= span.start() != spans.get(0).start();
                if (!name.byStart.isEmpty() && !name.byStart.containsKey(span.start())) {
                    context.entry(fullName);
                }
                name.byStart.merge(span.start(), new Function(span.end(), paired ? counts.get(i) : 0), Function::plus);
            }
            if (!paired) {
                name.unplaced = counts.stream().reduce(name.unplaced, Counts::add);
            }
            context.release((long) (spans.size() + counts.size()) * (Footprint.DETAIL + fullName.length()));
        });
        section.clear();
    }

    /** Without the file that llvm-cov puts before a static function's name. */
    private Name name(String fullName) {
        String plain = fullName.contains(";")
                ? fullName
                : CounterProfiles.symbol(fullName).rawName();
        return names.computeIfAbsent(plain, added -> {
            context.entry(added);
            return new Name();
        });
    }

    /** Adds the functions to a list, and gives their lines. */
    SourceRanges addTo(List<FunctionCounts> functions) {
        SourceRanges ranges = new SourceRanges();
        names.forEach((text, name) -> {
            if (name.shared && name.unplaced == 0) {
                addApart(text, name, functions, ranges);
            } else {
                addAsOne(text, name, functions, ranges);
            }
        });
        return ranges;
    }

    private void addApart(String text, Name name, List<FunctionCounts> functions, SourceRanges ranges) {
        List<Symbol> symbols = SameNamedFunctions.numbered(name.byStart.keySet().stream()
                .map(start -> Symbol.inFile(text, path, start))
                .toList());
        int next = 0;
        for (Function function : name.byStart.values()) {
            Symbol symbol = symbols.get(next++);
            ranges.add(add(symbol, function.calls(), functions), symbol.line(), function.end());
        }
    }

    private void addAsOne(String text, Name name, List<FunctionCounts> functions, SourceRanges ranges) {
        if (name.shared) {
            context.warn(
                    "Functions of one name in one file were counted as one where the file lacks a count for each.");
        }
        int line = name.byStart.keySet().stream()
                .filter(start -> start > 0)
                .findFirst()
                .orElse(0);
        long calls = name.byStart.values().stream().map(Function::calls).reduce(name.unplaced, Counts::add);
        String key = add(Symbol.inFile(text, path, line), calls, functions);
        name.byStart.forEach((start, function) -> ranges.add(key, start, function.end()));
    }

    private String add(Symbol symbol, long calls, List<FunctionCounts> functions) {
        FunctionCounts function = new FunctionCounts(symbol, calls, UNKNOWN, UNKNOWN, Tally.EMPTY);
        functions.add(function);
        context.use(function.key().length());
        return function.key();
    }
}
