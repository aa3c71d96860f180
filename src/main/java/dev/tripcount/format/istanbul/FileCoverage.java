package dev.tripcount.format.istanbul;

import static java.util.Objects.requireNonNull;

import dev.tripcount.format.CountedCode;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SameNamedFunctions;
import dev.tripcount.format.sourcemap.SourceMap;
import dev.tripcount.format.sourcemap.SourceMap.Original;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One file's statements, functions and branches. Each is in a map, and its count in another, under one id. */
final class FileCoverage {

    /** Positions are as a source map has them. */
    private static final class Entry {
        String name = "";
        long start = -1;
        long end;
        long[] counts = {};

        long count() {
            return counts.length == 0 ? 0 : counts[0];
        }
    }

    private final JsonInput json;
    private final ReadContext context;
    private final Map<String, Entry> statements = new HashMap<>();
    private final Map<String, Entry> functions = new HashMap<>();
    private final Map<String, Entry> branches = new HashMap<>();
    private String path;
    private @Nullable SourceMap map;

    /** c8 takes every line for a statement, comments included, and marks its files with the key "all". */
    private boolean ofLines;

    FileCoverage(String key, JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        this.path = context.detail(key);
        json.fields(this::field);
    }

    private void field(String name) {
        switch (name) {
            case "data" -> json.fields(this::field);
            case "path" -> path = context.detail(json.string());
            case "statementMap" -> entries(statements, this::range);
            case "fnMap" -> entries(functions, this::described);
            case "branchMap" -> entries(branches, this::described);
            case "s" -> entries(statements, this::counts);
            case "f" -> entries(functions, this::counts);
            case "b" -> entries(branches, this::counts);
            case "inputSourceMap" -> map = json.isNull() ? null : new SourceMap(json, context);
            default -> {
                ofLines |= name.equals("all");
                json.skip();
            }
        }
    }

    private void entries(Map<String, Entry> into, Consumer<Entry> read) {
        json.fields(id -> read.accept(into.computeIfAbsent(id, added -> {
            context.use(Footprint.DETAIL);
            return new Entry();
        })));
    }

    private void described(Entry entry) {
        json.fields(field -> {
            switch (field) {
                case "name", "type" -> entry.name = context.detail(json.string());
                case "loc" -> range(entry);
                default -> json.skip();
            }
        });
    }

    private void range(Entry entry) {
        json.fields(field -> {
            switch (field) {
                case "start" -> entry.start = position(0);
                case "end" -> entry.end = position(Integer.MAX_VALUE);
                default -> json.skip();
            }
        });
    }

    /** After a source map, an end's column is null for the end of its line. */
    private long position(int usualColumn) {
        int[] position = {0, usualColumn};
        json.fields(field -> {
            switch (field) {
                case "line" -> position[0] = json.small();
                case "column" -> position[1] = json.isNull() ? usualColumn : json.small();
                default -> json.skip();
            }
        });
        return position[0] == 0 ? -1 : SourceMap.position(position[0] - 1L, position[1]);
    }

    private void counts(Entry entry) {
        List<Long> counts = new ArrayList<>(2);
        if (json.isArray()) {
            json.elements(() -> {
                context.use(Footprint.BUCKET);
                counts.add(json.countOrLeaveOut(context));
            });
        } else {
            counts.add(json.countOrLeaveOut(context));
        }
        entry.counts = counts.stream().mapToLong(Long::longValue).toArray();
    }

    /** Gives the number of branches that ran and were left out. */
    long addTo(CountedCode code) {
        List<Entry> declared = placed(functions);
        List<Symbol> symbols = SameNamedFunctions.numbered(declared.stream()
                .map(function -> Symbol.inFile(
                        function.name.isEmpty() ? "(anonymous)" : function.name,
                        original(function).file(),
                        original(function).line()))
                .toList());
        Map<Entry, Symbol> symbolOf = new HashMap<>();
        for (int i = 0; i < declared.size(); i++) {
            symbolOf.put(declared.get(i), symbols.get(i));
            code.function(symbols.get(i)).called(declared.get(i).count());
        }
        Function<Entry, CountedCode.Counted> counted =
                function -> code.function(requireNonNull(symbolOf.get(function)));
        Entry topLevel = new Entry();
        symbolOf.put(topLevel, Symbol.inFile("(top level)", path, 0));

        Map<Entry, Long> lastCount = new HashMap<>();
        within(declared, topLevel, placed(statements), (function, statement) -> {
            boolean sameBlock =
                    Objects.equals(lastCount.put(function, statement.count()), statement.count()) && ofLines;
            Original place = original(statement);
            int line =
                    place.file().equals(requireNonNull(symbolOf.get(function)).file()) ? place.line() : 0;
            counted.apply(function).ran(line, statement.count(), sameBlock ? 0 : 1);
        });
        long[] dropped = {0};
        within(declared, topLevel, placed(branches), (function, branch) -> {
            boolean ran = Arrays.stream(branch.counts).anyMatch(count -> count > 0);
            if (ran && branch.counts.length == 2 && (branch.name.equals("if") || branch.name.equals("cond-expr"))) {
                int line = original(branch).line();
                code.add(new Branch(
                        counted.apply(function).at(line + ":" + (int) branch.start),
                        branch.counts[0],
                        branch.counts[1],
                        line,
                        true));
            } else if (ran) {
                dropped[0]++;
            }
        });
        context.release((long) Footprint.DETAIL * (statements.size() + branches.size()) / 2);
        return dropped[0];
    }

    private List<Entry> placed(Map<String, Entry> entries) {
        if (entries.values().stream().anyMatch(entry -> entry.start < 0 && entry.count() > 0)) {
            context.skip("Counts that have no line in their map.");
        }
        return entries.values().stream()
                .filter(entry -> entry.start >= 0)
                .sorted(Comparator.comparingLong((Entry entry) -> entry.start).thenComparingLong(entry -> -entry.end))
                .toList();
    }

    /** Gives each entry with the innermost function around it. Both lists are in order. */
    private static void within(
            List<Entry> functions, Entry topLevel, List<Entry> entries, BiConsumer<Entry, Entry> each) {
        Deque<Entry> open = new ArrayDeque<>();
        int next = 0;
        for (Entry entry : entries) {
            while (next < functions.size() && functions.get(next).start <= entry.start) {
                open.push(functions.get(next++));
            }
            while (!open.isEmpty() && open.element().end <= entry.start) {
                open.pop();
            }
            each.accept(open.isEmpty() ? topLevel : open.element(), entry);
        }
    }

    private Original original(Entry entry) {
        int line = (int) (entry.start >> Integer.SIZE);
        Original mapped = map == null ? null : map.at(line, entry.start & Integer.MAX_VALUE, path);
        return mapped == null ? new Original(path, map == null ? line + 1 : 0) : mapped;
    }
}
