package dev.tripcount.format.nativejson;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.tripcount.format.columns.PartKeys;
import dev.tripcount.format.columns.PartPage;
import dev.tripcount.format.columns.PartWriter.Kind;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Measure;
import dev.tripcount.profile.Metric;
import dev.tripcount.profile.Parts;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.TestCosts;
import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.ImpliedLines;
import dev.tripcount.profile.lines.LineCost;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.JsonGenerator;

/** Writes what an export has beyond the five maps: figures for each line, the files of inlined sites, and each test's costs. */
final class DetailWriter {

    private static final Map<Kind, String> ROWS = new EnumMap<>(Map.of(
            Kind.FUNCTION,
            "functions",
            Kind.LINE,
            "lines",
            Kind.CALL,
            "calls",
            Kind.LIBRARY_CALL,
            "library_calls",
            Kind.FRAME,
            "frames",
            Kind.REST,
            "rest"));

    private DetailWriter() {}

    static void write(Profile profile, JsonGenerator out) {
        // Stacks are not written, so the lines that they imply have to be.
        List<FunctionLines> lines =
                profile.lines().isEmpty() && profile.stacks().size() > 0 ? ImpliedLines.of(profile) : profile.lines();
        if (!lines.isEmpty()) {
            out.writeArrayPropertyStart("lines");
            lines.forEach(group -> lines(group, out));
            out.writeEndArray();
        }
        if (!profile.inlinedSites().isEmpty()) {
            out.writeObjectPropertyStart("inlined_sites");
            profile.inlinedSites().forEach(out::writeStringProperty);
            out.writeEndObject();
        }
        List<Parts.Table> tables =
                profile.parts().tables().stream().filter(Parts.Table::ofTests).toList();
        if (!tables.isEmpty()) {
            out.writeArrayPropertyStart("test_costs");
            tables.forEach(table -> tests(table, profile.measure(), out));
            out.writeEndArray();
        }
    }

    private static void lines(FunctionLines group, JsonGenerator out) {
        out.writeStartArray().writeString(group.function()).writeString(group.file());
        for (LineCost line : group.lines()) {
            row(out, line.line(), line.selfCost(), line.count(), line.totalCost());
        }
        out.writeEndArray();
    }

    /** As the field work has them, with the small calls at −1. */
    private static void tests(Parts.Table table, Measure measure, JsonGenerator out) {
        PartKeys keys = PartKeys.unpack(table.keys());
        List<String> names = keys.names().stream().map(FunctionCounts::key).toList();
        IntUnaryOperator name = position -> names.get(position).equals(TestCosts.SMALL_CALLS) ? -1 : position;
        out.writeStartObject();
        out.writeObjectPropertyStart("metrics")
                .writeStringProperty(Metric.of(measure).name(), measure.weightUnit())
                .writeEndObject();
        out.writeName("names").writeArray(names.toArray(String[]::new), 0, names.size());
        out.writeObjectPropertyStart("tests");
        table.parts().stream()
                .collect(Collectors.groupingBy(Parts.Part::page, TreeMap::new, Collectors.toList()))
                .forEach((number, parts) -> {
                    PartPage page = PartPage.unpack(table.pages().get(number));
                    for (int i = 0; i < parts.size(); i++) {
                        Parts.Part test = parts.get(i);
                        out.writeObjectPropertyStart(test.name())
                                .writeStringProperty("signature", test.signature())
                                .writeNumberProperty("warm_up", test.warmUp());
                        Map<Kind, List<Integer>> byKind = IntStream.range(page.start(i), page.partEnds()[i])
                                .boxed()
                                .collect(Collectors.groupingBy(row -> keys.kind(page.keys()[row])));
                        ROWS.forEach((kind, field) -> {
                            out.writeArrayPropertyStart(field);
                            rows(kind, byKind.getOrDefault(kind, List.of()), page, keys, name, out);
                            out.writeEndArray();
                        });
                        out.writeEndObject();
                    }
                });
        out.writeEndObject().writeEndObject();
    }

    private static void rows(
            Kind kind, List<Integer> rows, PartPage page, PartKeys keys, IntUnaryOperator name, JsonGenerator out) {
        IntIntHashMap rowOfFrame = new IntIntHashMap();
        for (int i = 0; i < rows.size(); i++) {
            int key = page.keys()[rows.get(i)];
            int function = keys.functions()[key];
            int line = keys.lines()[key];
            int target = keys.targets()[key];
            long count = page.counts()[rows.get(i)];
            long cost = page.costs()[rows.get(i)];
            switch (kind) {
                case FUNCTION -> row(out, function, count, cost);
                case REST -> row(out, name.applyAsInt(function), count, cost);
                case LINE -> row(out, function, line, count, cost);
                case CALL, LIBRARY_CALL -> row(out, function, line, target, count, cost);
                case FRAME, INLINED_FRAME -> {
                    row(
                            out,
                            rowOfFrame.getOrDefault(target, Stacks.ROOT),
                            name.applyAsInt(function),
                            line,
                            count,
                            cost);
                    rowOfFrame.put(key, i);
                }
            }
        }
    }

    /** An unknown count is −1, as it is here. */
    private static void row(JsonGenerator out, long... numbers) {
        out.writeArray(numbers, 0, numbers.length);
    }
}
