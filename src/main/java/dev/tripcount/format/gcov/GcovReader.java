package dev.tripcount.format.gcov;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static dev.tripcount.profile.Counts.known;
import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.BranchArms;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.LineBlocks;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SameNamedFunctions;
import dev.tripcount.format.SourceRanges;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Branch;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Loop;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.lines.FunctionLines;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Reads one document for each translation unit, and sums the functions that several share through a header. */
final class GcovReader {
    private static final class FunctionEntry {
        String name = "";

        @Nullable
        String readable;

        int start;
        int end;
        long calls = UNKNOWN;
    }

    static final class Arc {
        long count = UNKNOWN;
        long sourceBlock = UNKNOWN;
        boolean exceptional;
        boolean fallsThrough;
    }

    static final class Line {
        final List<Arc> arcs = new ArrayList<>();
        int number;
        long count = UNKNOWN;

        @Nullable
        String function;
    }

    private static final class Unit {
        final List<FunctionEntry> functions = new ArrayList<>();
        final List<Line> lines = new ArrayList<>();
        String path = "";
    }

    /** @param oneBlock whether the file says which block the arcs leave, as GCC 14's do */
    private record Place(String location, boolean oneBlock) {}

    private final JsonInput json;
    private final ReadContext context;
    private final Map<String, FunctionCounts> functions = new HashMap<>();
    private final Map<Place, BranchArms> arms = new HashMap<>();
    private final List<Loop> loops = new ArrayList<>();
    private final Map<String, SortedMap<Integer, Long>> lineCounts = new HashMap<>();
    private String directory = "";

    GcovReader(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
    }

    Profile read(Header header) {
        while (json.nextDocument()) {
            List<Unit> units = new ArrayList<>();
            directory = "";
            json.fields(field -> {
                switch (field) {
                    case "current_working_directory" -> directory = json.string();
                    case "files" -> json.elements(() -> units.add(unit()));
                    default -> json.skip();
                }
            });
            for (Unit unit : units) {
                add(unit);
                context.release((long) unit.lines.size() * Footprint.DETAIL);
            }
        }
        List<Branch> branches = arms.entrySet().stream()
                .flatMap(place ->
                        place
                                .getValue()
                                .branches(
                                        place.getKey().location(),
                                        place.getKey().oneBlock(),
                                        context)
                                .stream())
                .toList();
        List<Block> blocks = lineCounts.entrySet().stream()
                .flatMap(function -> LineBlocks.of(function.getKey(), function.getValue(), context).stream())
                .toList();
        return new Profile(header, List.copyOf(functions.values()), branches, loops, blocks, List.of());
    }

    private Unit unit() {
        Unit unit = new Unit();
        context.use(Footprint.DETAIL);
        json.fields(field -> {
            switch (field) {
                case "file" -> unit.path = json.string();
                case "functions" -> json.elements(() -> unit.functions.add(function()));
                case "lines" -> json.elements(() -> unit.lines.add(line()));
                default -> json.skip();
            }
        });
        return unit;
    }

    private FunctionEntry function() {
        FunctionEntry function = new FunctionEntry();
        context.use(Footprint.DETAIL);
        json.fields(field -> {
            switch (field) {
                case "name" -> function.name = context.detail(json.string());
                case "demangled_name" -> function.readable = context.detail(json.string());
                case "start_line" -> function.start = json.small();
                case "end_line" -> function.end = json.small();
                case "execution_count" -> function.calls = json.countOrLeaveOut(context);
                default -> json.skip();
            }
        });
        return function;
    }

    private Line line() {
        Line line = new Line();
        context.use(Footprint.DETAIL);
        json.fields(field -> {
            switch (field) {
                case "line_number" -> line.number = json.small();
                case "count" -> line.count = json.countOrLeaveOut(context);
                case "function_name" -> line.function = json.string();
                case "branches" -> json.elements(() -> line.arcs.add(arc()));
                default -> json.skip();
            }
        });
        return line;
    }

    private Arc arc() {
        Arc arc = new Arc();
        context.use(Footprint.DETAIL);
        json.fields(field -> {
            switch (field) {
                case "count" -> arc.count = json.countOrLeaveOut(context);
                case "source_block_id" -> arc.sourceBlock = json.small();
                case "throw" -> arc.exceptional = Boolean.TRUE.equals(json.scalar());
                case "fallthrough" -> arc.fallsThrough = Boolean.TRUE.equals(json.scalar());
                default -> json.skip();
            }
        });
        return arc;
    }

    private void add(Unit unit) {
        String file = resolved(unit.path);
        SourceRanges ranges = new SourceRanges();
        Map<String, String> keys = new HashMap<>();
        List<Symbol> symbols = SameNamedFunctions.numbered(unit.functions.stream()
                .map(entry -> Symbol.inFile(entry.name, file, entry.start)
                        .readableAs(requireNonNullElse(entry.readable, entry.name)))
                .toList());
        for (int i = 0; i < symbols.size(); i++) {
            FunctionEntry entry = unit.functions.get(i);
            Symbol symbol = symbols.get(i);
            String key = symbol.key();
            functions.merge(
                    functions.containsKey(key) ? key : context.entry(key),
                    new FunctionCounts(key, symbol, entry.calls, UNKNOWN, UNKNOWN, Tally.EMPTY),
                    FunctionCounts::plus);
            ranges.add(key, entry.start, entry.end);
            // A name that several share does not say whose a line is.
            if (symbol.variant() == null) {
                keys.put(entry.name, key);
            }
        }
        Map<String, List<Line>> byOwner = new HashMap<>();
        for (Line line : unit.lines) {
            Optional<String> function =
                    Optional.ofNullable(keys.get(line.function)).or(() -> ranges.keyAt(line.number));
            String owner = function.orElse(file);
            byOwner.computeIfAbsent(owner, key -> new ArrayList<>()).add(line);
            if (function.isPresent()) {
                SortedMap<Integer, Long> counts = lineCounts.computeIfAbsent(owner, key -> new TreeMap<>());
                context.use(counts.containsKey(line.number) ? 0 : Footprint.DETAIL);
                counts.merge(line.number, line.count, Counts::add);
            }
            context.lines().in(function.orElse(FunctionLines.NO_FUNCTION), file).count(line.number, line.count);
            Map<Long, List<Arc>> byBlock = line.arcs.stream()
                    .collect(Collectors.groupingBy(arc -> arc.sourceBlock, LinkedHashMap::new, Collectors.toList()));
            int ordinal = 0;
            for (Map.Entry<Long, List<Arc>> block : byBlock.entrySet()) {
                BranchArms place = arms.computeIfAbsent(
                        new Place(owner + ":" + line.number + ":" + ordinal++, known(block.getKey())),
                        key -> new BranchArms());
                for (int i = 0; i < block.getValue().size(); i++) {
                    Arc arc = block.getValue().get(i);
                    place.add(String.valueOf(i), arc.count, arc.exceptional, arc.fallsThrough, context);
                }
            }
        }
        byOwner.forEach((owner, lines) -> LineLoops.in(owner, lines).forEach(loop -> {
            context.entry(loop.location());
            loops.add(loop);
        }));
    }

    private String resolved(String path) {
        if (path.indexOf('\0') >= 0 || directory.indexOf('\0') >= 0) {
            throw json.broken("names a file with a NUL character");
        }
        return requireNonNullElse(FilenameUtils.normalize(FilenameUtils.concat(directory, path), true), path);
    }
}
