package dev.tripcount.format.nativejson;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.IntArrayList;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.columns.PartSum;
import dev.tripcount.format.columns.PartWriter;
import dev.tripcount.format.columns.PartWriter.Kind;
import dev.tripcount.profile.Accuracy;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Header;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileBuilder;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Section;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.merge.Merge;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the field {@code work}, which gives each test's costs. A row is some positions and lines, a count, and then a cost
 * for each metric.
 */
final class WorkReader {
    private static final List<Metric> USUAL_METRICS = List.of(
            new Metric("work", "bytecodes"),
            new Metric("allocated_bytes", "bytes"),
            new Metric("allocated_objects", "objects"));

    private static final int MOST_METRICS = 8;

    private final JsonInput json;
    private final ReadContext context;
    /** The small calls go before the file's names, since their position there is −1. */
    private final List<String> names = new ArrayList<>(List.of(TestCosts.SMALL_CALLS));

    private final IntArrayList frames = new IntArrayList();
    private List<Metric> metrics = USUAL_METRICS;
    private @Nullable PartWriter rows;
    private String signature = "0";
    private long warmUp;
    private int lastName;

    /** An export's rows may have unknown counts, as −1. */
    private long leastCount;

    private WorkReader(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
    }

    /** Null for a field of that name that holds no tests. */
    static @Nullable WorkReader read(JsonInput json, ReadContext context) {
        WorkReader work = new WorkReader(json, context);
        if (!json.isObject()) {
            json.skip();
        } else {
            json.fields(work::field);
        }
        if (work.rows == null) {
            context.skip("The unknown top-level field \"work\".");
        }
        return work.rows == null ? null : work;
    }

    /** One of an export's tables of tests, which stands beside the functions' costs. */
    static WorkReader readExported(JsonInput json, ReadContext context) {
        WorkReader work = new WorkReader(json, context);
        work.leastCount = Counts.UNKNOWN;
        json.fields(work::field);
        if (work.rows == null) {
            throw json.broken("has no tests");
        }
        return work;
    }

    /** Gives an exported profile its tests, and the stacks and library calls that they hold. */
    static Profile withTests(Profile own, List<WorkReader> works) {
        List<Parts.Table> tables =
                works.stream().map(work -> work.tables(own).get(0)).toList();
        return IntStream.range(0, tables.size())
                .mapToObj(i ->
                        PartSum.of(tables.get(i), own.header(), works.get(i).compared(tables.get(i))))
                .reduce(Merge::of)
                .map(sum -> {
                    ProfileBuilder all = own.copy().tests(sum.tests()).parts(new Parts(tables));
                    if (sum.stacks().size() > 0
                            && sum.functions().stream().allMatch(function -> own.function(function.key()) != null)) {
                        all.header(own.header().with(Section.STACKS))
                                .stacks(sum.stacks())
                                .callCosts(sum.callCosts());
                    }
                    return all.build();
                })
                .orElse(own);
    }

    private void field(String name) {
        switch (name) {
            case "metrics" -> metrics = metrics();
            case "names" -> json.elements(() -> names.add(context.detail(json.string())));
            case "tests" -> json.fields(this::test);
            default -> json.skip();
        }
    }

    private List<Metric> metrics() {
        Map<String, Metric> listed = new LinkedHashMap<>();
        json.fields(name -> {
            if (listed.size() == MOST_METRICS
                    || listed.put(context.detail(name), new Metric(name, context.detail(json.string()))) != null) {
                throw json.broken("is named twice, or comes after " + MOST_METRICS + " other metrics");
            }
        });
        if (rows != null || listed.isEmpty()) {
            throw json.broken("must come before tests, and give the unit of at least one metric");
        }
        return List.copyOf(listed.values());
    }

    private void test(String name) {
        PartWriter out = rows == null ? new PartWriter(true, metrics.size(), context::use) : rows;
        rows = out;
        signature = "0";
        warmUp = 0;
        json.fields(field -> {
            switch (field) {
                case "signature" -> signature = context.detail(json.string());
                case "warm_up" -> warmUp = json.count();
                case "functions" -> rows(out, 1, row -> out.key(Kind.FUNCTION, name(row[0]), 0, 0));
                case "lines" -> rows(out, 2, row -> out.key(Kind.LINE, name(row[0]), Symbol.plausibleLine(row[1]), 0));
                case "calls" ->
                    rows(out, 3, row -> out.key(Kind.CALL, name(row[0]), Symbol.plausibleLine(row[1]), name(row[2])));
                case "library_calls" ->
                    rows(
                            out,
                            3,
                            row -> out.key(
                                    Kind.LIBRARY_CALL, name(row[0]), Symbol.plausibleLine(row[1]), name(row[2])));
                case "rest" -> rows(out, 1, row -> out.key(Kind.REST, row[0] < 0 ? 0 : name(row[0]), 0, 0));
                case "frames" -> {
                    frames.elementsCount = 0;
                    rows(out, 3, row -> frame(out, row));
                }
                default -> json.skip();
            }
        });
        out.endPart(context.entry(name), signature, 0, warmUp);
    }

    private void rows(PartWriter out, int keyColumns, ToIntFunction<long[]> key) {
        int columns = keyColumns + 1 + metrics.size();
        json.elements(() -> {
            long[] row = json.numbers(columns);
            for (int i = keyColumns; i < columns; i++) {
                if (row[i] < leastCount) {
                    throw json.broken("holds a negative count");
                }
            }
            out.row(key.applyAsInt(row), row, keyColumns);
        });
    }

    private int frame(PartWriter out, long[] row) {
        if (row[0] < Stacks.ROOT || row[0] >= frames.size()) {
            throw new ProfileException("The field work is damaged: a frame comes before its parent.");
        }
        int key = out.key(
                Kind.FRAME,
                row[1] < 0 ? 0 : name(row[1]),
                Symbol.plausibleLine(row[2]),
                row[0] < 0 ? Stacks.ROOT : frames.get((int) row[0]));
        frames.add(key);
        return key;
    }

    /** The names may come last, so a position past their end shows only then. */
    private int name(long position) {
        if (position < 0 || position >= Integer.MAX_VALUE) {
            throw noName(position);
        }
        lastName = Math.max(lastName, (int) position + 1);
        return (int) position + 1;
    }

    private static ProfileException noName(long position) {
        return new ProfileException("The field work is damaged: it has no name at position " + position + ".");
    }

    private List<Parts.Table> tables(Profile own) {
        if (lastName >= names.size()) {
            throw noName(lastName - 1L);
        }
        return requireNonNull(rows)
                .tables(names.stream()
                        .map(name -> new FunctionCounts(
                                name,
                                Optional.ofNullable(own.function(name))
                                        .map(FunctionCounts::symbol)
                                        .orElse(Symbol.named(name)),
                                0,
                                0,
                                0,
                                Tally.EMPTY))
                        .toList());
    }

    /** @param own the rest of the file, which gives the functions their files, and the first metric its sites */
    Reading reading(Profile own) {
        List<Parts.Table> tables = tables(own);
        context.checkAllMetrics();
        List<String> order = metrics.stream().map(Metric::name).toList();
        Predicate<String> compared = compared(tables.get(order.indexOf(context.chooseMetric(metrics, order.get(0)))));
        List<Profile> profiles = IntStream.range(0, order.size())
                .parallel()
                .mapToObj(position -> profile(own, position, tables.get(position), compared))
                .toList();
        return context.reading(metrics, order.get(0), metric -> profiles.get(order.indexOf(metric)));
    }

    private Profile profile(Profile own, int position, Parts.Table table, Predicate<String> compared) {
        Metric metric = metrics.get(position);
        Header header =
                own.header().withMeasure(new Measure(Measure.NATIVE, metric.name(), metric.unit(), Accuracy.EXACT, 1));
        ProfileBuilder sum = PartSum.of(table, header, compared).copy().parts(new Parts(List.of(table)));
        if (position == 0) {
            sum.header(header.with(Section.STACKS))
                    .branches(own.branches())
                    .loops(own.loops())
                    .blocks(own.blocks())
                    .indirectCalls(own.indirectCalls());
        }
        return sum.build();
    }

    /** What happens outside tests depends on how many there are, and who initialises a class on their order. */
    private Predicate<String> compared(Parts.Table table) {
        boolean hasTests = table.parts().stream().map(Parts.Part::name).anyMatch(TestCosts::isTest);
        Predicate<String> compared = name -> TestCosts.isTest(name) || (!hasTests && name.equals(TestCosts.OUTSIDE));
        table.parts().stream()
                .filter(part -> !compared.test(part.name()) && !part.name().equals(TestCosts.SUM) && part.weight() > 0)
                .forEach(part -> context.skip("The work under " + part.name()
                        + ", which is not checked for regressions. The parameter test shows it."));
        return compared;
    }
}
