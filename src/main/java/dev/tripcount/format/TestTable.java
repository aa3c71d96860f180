package dev.tripcount.format;

import static dev.tripcount.profile.Counts.known;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.format.columns.PartSum;
import dev.tripcount.format.columns.PartWriter;
import dev.tripcount.format.columns.PartWriter.Kind;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Ranking;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.location.Location;
import dev.tripcount.profile.location.Locations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes tests of profiles, for a format that has none of its own. */
public final class TestTable {

    /** Of a test whose code is not known, so that an edit to it goes unnoticed. */
    public static final String NO_SIGNATURE = "0";

    private final ReadContext context;
    private final PartWriter rows;
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<FunctionCounts> functions = new ArrayList<>();

    public TestTable(ReadContext context) {
        this.context = context;
        this.rows = new PartWriter(true, 1, context::use);
    }

    /** A hash of some pieces of a test's code, in any order. */
    public static String signature(Stream<String> code) {
        String all = code.filter(piece -> !piece.equals(NO_SIGNATURE)).sorted().collect(Collectors.joining(" "));
        return all.isEmpty()
                ? NO_SIGNATURE
                : Long.toHexString(UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).getMostSignificantBits());
    }

    /** The profile as one test, unless it has tests already, or cannot be one. */
    static Profile asTest(String name, Profile profile, ReadContext context) {
        if (profile.measure().estimated()) {
            context.warn("Only exact counts are compared test by test, so the files' estimates were added up.");
            return profile;
        }
        if (!profile.tests().isEmpty() && !isOneTracefile(profile)) {
            return profile;
        }
        Profile whole = withoutTests(profile);
        TestTable table = new TestTable(context);
        table.add(name, NO_SIGNATURE, whole);
        return table.onto(whole.withHeader(whole.header().withTestsByFile()));
    }

    /** LCOV's one name for a whole run is a label, and no test. */
    public static Profile unlessOnlyLabelled(Profile sum) {
        return isOneTracefile(sum) && !sum.header().hasTestsByFile() ? withoutTests(sum) : sum;
    }

    private static boolean isOneTracefile(Profile profile) {
        return profile.measure().format().equals("lcov") && profile.tests().size() == 1;
    }

    private static Profile withoutTests(Profile profile) {
        return profile.copy().tests(List.of()).parts(Parts.NONE).build();
    }

    public void add(String name, String signature, Profile test) {
        Ranking ranking = new Ranking(test);
        Map<String, Map<Integer, long[]>> lines = lines(test);
        for (int i = 0; i < test.functions().size(); i++) {
            FunctionCounts function = test.functions().get(i);
            long rest = ranking.weight(i);
            if (rest <= 0 && function.calls() <= 0) {
                continue;
            }
            int position = position(function);
            row(Kind.FUNCTION, position, 0, 0, function.calls(), function.totalCost());
            for (Map.Entry<Integer, long[]> line :
                    lines.getOrDefault(function.key(), Map.of()).entrySet()) {
                long cost = Math.max(0, Math.min(rest, line.getValue()[1]));
                rest -= cost;
                row(Kind.LINE, position, line.getKey(), 0, line.getValue()[0], cost);
            }
            if (rest > 0) {
                row(Kind.REST, position, 0, 0, 0, rest);
            }
            addCallers(test, function, position);
        }
        rows.endPart(context.entry(name), signature, 0, 0);
    }

    /** Each function's lines in its own file, as a count and a cost. Without costs, a line weighs what its sites do. */
    private static Map<String, Map<Integer, long[]>> lines(Profile test) {
        Map<String, Map<Integer, long[]>> lines = new HashMap<>();
        BiFunction<String, Integer, long[]> at = (function, line) ->
                lines.computeIfAbsent(function, added -> new TreeMap<>()).computeIfAbsent(line, added -> new long[2]);
        for (FunctionLines group : test.lines()) {
            FunctionCounts function = test.function(group.function());
            if (function != null && group.file().equals(function.symbol().file())) {
                group.lines().stream()
                        .filter(line -> line.weight() > 0 || line.count() > 0)
                        .forEach(line -> {
                            long[] figures = at.apply(group.function(), line.line());
                            figures[0] = line.count();
                            figures[1] = known(line.selfCost()) ? line.selfCost() : 0;
                        });
            }
        }
        if (test.measure().unit() == null) {
            Locations locations = new Locations(test);
            Stream.of(test.blocks(), test.branches()).flatMap(List::stream).forEach(site -> {
                Location place = locations.of(site);
                if (place.functionKey() != null && place.line() > 0 && known(site.weight())) {
                    at.apply(place.functionKey(), place.line())[1] += site.weight();
                }
            });
        }
        return lines;
    }

    private void addCallers(Profile test, FunctionCounts callee, int position) {
        Locations locations = new Locations(test);
        for (Tally.Item site : callee.callSites().items()) {
            Location place = locations.of(site);
            if (place.function() != null) {
                row(Kind.CALL, position(place.function()), place.line(), position, site.count(), Counts.UNKNOWN);
            }
        }
    }

    private int position(FunctionCounts function) {
        return positions.computeIfAbsent(function.key(), key -> {
            functions.add(new FunctionCounts(key, function.symbol(), 0, 0, 0, Tally.EMPTY));
            return functions.size() - 1;
        });
    }

    private void row(Kind kind, int function, int line, int target, long count, long cost) {
        rows.row(rows.key(kind, function, line, target), new long[] {count, cost}, 0);
    }

    /** @param sum of the tests that were added */
    public Profile onto(Profile sum) {
        Parts.Table table = rows.tables(functions).get(0);
        return table.parts().isEmpty()
                ? sum
                : sum.copy()
                        .tests(PartSum.of(table, sum.header(), TestCosts::isTest)
                                .tests())
                        .parts(new Parts(List.of(table)))
                        .build();
    }
}
