package dev.tripcount.format.v8;

import static dev.tripcount.profile.Counts.UNKNOWN;
import static java.util.Objects.requireNonNull;

import dev.tripcount.format.CountedCode;
import dev.tripcount.format.LimitException;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.TestTable;
import dev.tripcount.format.sourcemap.SourceMap;
import dev.tripcount.format.sourcemap.SourceMap.Original;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Block;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Weighs a function by the tokens that ran, where the file lists them. Otherwise each run of a block weighs 1, which
 * takes no source, so that its arrival changes no total.
 */
final class V8Profile {

    private static final long MOST_TOKENS_WEIGHED = 500_000_000;

    private record Place(String url, String name, long start, long end) {

        static Place of(V8Reader.Script script, V8Reader.Function function) {
            return new Place(script.url(), function.name(), function.start(), function.ranges()[1]);
        }
    }

    private final V8Reader file;
    private final ReadContext context;
    private final Map<String, ScriptLines> scripts = new HashMap<>();
    private final Map<Place, Symbol> symbols = new HashMap<>();
    private final Map<String, Tokens> tokens = new HashMap<>();
    private long weighed;

    V8Profile(V8Reader file, ReadContext context) {
        this.file = file;
        this.context = context;
    }

    Profile build() {
        Set<Place> places = file.documents.stream()
                .flatMap(document -> document.scripts.stream())
                .flatMap(script -> script.functions().stream().map(function -> Place.of(script, function)))
                .collect(Collectors.toSet());
        findLines(places);
        name(places);
        if (file.tokenOffsets.keySet().containsAll(scripts.keySet())) {
            scripts.forEach(
                    (url, lines) -> tokens.put(url, new Tokens(requireNonNull(file.tokenOffsets.get(url)), lines)));
        }
        Header header = Header.of(
                new Measure(V8CoverageFormat.ID, null, tokens.isEmpty() ? "blocks" : "tokens", Accuracy.EXACT, 1),
                UNKNOWN,
                Set.of(Section.FUNCTIONS, Section.BLOCKS));
        Map<String, List<V8Reader.Document>> byTest =
                file.documents.stream().collect(Collectors.groupingBy(document -> document.test));
        if (byTest.size() > 1 && byTest.remove(TestCosts.OUTSIDE) != null) {
            context.skip("The work outside tests, such as loading modules.");
        }
        CountedCode sum = new CountedCode();
        TestTable tests = new TestTable(context);
        byTest.forEach((test, documents) -> {
            CountedCode code = new CountedCode();
            documents.stream().flatMap(document -> document.scripts.stream()).forEach(script -> add(script, code));
            sum.add(code);
            if (TestCosts.isTest(test)) {
                // A name may stand for several cases of a table, so one more of them is an edit.
                tests.add(
                        test,
                        TestTable.signature(documents.stream().map(document -> document.signature)),
                        code.withoutSites(header));
            }
        });
        return tests.onto(sum.profile(header, context));
    }

    /** A source fits a script that is as long as it is. */
    private void findLines(Set<Place> places) {
        Map<String, Long> lengths = places.stream().collect(Collectors.toMap(Place::url, Place::end, Math::max));
        List<String> unknown = lengths.keySet().stream()
                .filter(url -> !file.lineLengths.containsKey(url))
                .toList();
        Map<String, SourceMap> maps = new HashMap<>(
                unknown.isEmpty() ? Map.of() : context.sourceMaps().of(unknown));
        maps.putAll(file.maps);
        if (!unknown.isEmpty()) {
            context.sources().pathsOf(unknown).forEach((url, path) -> {
                String text = context.sources().text(path);
                if (text.length() == requireNonNull(lengths.get(url))) {
                    file.lineLengths.put(url, ScriptLines.lengths(text));
                }
            });
        }
        lengths.keySet()
                .forEach(url -> scripts.put(
                        url, new ScriptLines(url, file.lineLengths.getOrDefault(url, new int[0]), maps.get(url))));
        if (scripts.values().stream().noneMatch(ScriptLines::areKnown) && !scripts.isEmpty()) {
            context.warn("V8 gives offsets, and no lines. Send the commit's sources to get them.");
        }
    }

    /** Functions of one name and file are told apart by their lines, which all the files of an upload agree on. */
    private void name(Set<Place> places) {
        List<Place> written =
                places.stream().filter(place -> start(place) != null).toList();
        Function<Place, String> tie = place -> {
            int line = requireNonNull(start(place)).line();
            return String.valueOf(line > 0 ? line : place.start());
        };
        List<Symbol> named = Symbol.withTiesBroken(
                written,
                place -> {
                    Original start = requireNonNull(start(place));
                    if (!place.name().isEmpty()) {
                        return Symbol.inFile(place.name(), start.file(), start.line());
                    }
                    return place.start() == 0
                            ? Symbol.inFile("(top level)", start.file(), start.line())
                            : Symbol.inFile("(anonymous)", start.file(), start.line())
                                    .withVariant(tie.apply(place));
                },
                tie);
        IntStream.range(0, written.size()).forEach(i -> symbols.put(written.get(i), named.get(i)));
    }

    private @Nullable Original start(Place place) {
        return requireNonNull(scripts.get(place.url())).startOf(place.start(), place.end());
    }

    private void add(V8Reader.Script script, CountedCode code) {
        List<Tokens.Range> all = new ArrayList<>();
        for (V8Reader.Function function : script.functions()) {
            Symbol symbol = symbols.get(Place.of(script, function));
            long[] numbers = function.ranges();
            List<Tokens.Range> ranges = IntStream.range(0, numbers.length / 3)
                    .mapToObj(i -> new Tokens.Range(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2], symbol))
                    .toList();
            all.addAll(ranges);
            if (symbol != null && ranges.stream().anyMatch(range -> range.count() > 0)) {
                addBlocks(requireNonNull(scripts.get(script.url())), symbol, ranges, code);
            }
        }
        Tokens own = tokens.get(script.url());
        weighed += own == null ? 0 : own.weigh(all, code);
        if (weighed > MOST_TOKENS_WEIGHED) {
            throw new LimitException("The tests together run more than "
                    + Words.count(MOST_TOKENS_WEIGHED, "distinct token") + ". Send them as several shards.");
        }
    }

    private void addBlocks(ScriptLines lines, Symbol function, List<Tokens.Range> ranges, CountedCode code) {
        CountedCode.Counted counted = code.function(function);
        counted.called(ranges.get(0).count());
        ranges.stream().filter(range -> range.count() > 0).forEach(range -> {
            Original start = lines.startOf(range.start(), range.end());
            int line = start != null && start.file().equals(function.file()) ? start.line() : 0;
            if (tokens.isEmpty()) {
                counted.ran(line, range.count(), 1);
            }
            code.add(new Block(
                    counted.at(line + ":+" + (range.start() - ranges.get(0).start())),
                    range.count(),
                    UNKNOWN,
                    UNKNOWN,
                    line));
        });
    }
}
