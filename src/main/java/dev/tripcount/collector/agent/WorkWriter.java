package dev.tripcount.collector.agent;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.TestCosts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;

/** Writes the {@code work} field of a native file: each test's rows of numbers, with names as indexes into one list. */
final class WorkWriter {
    private final JsonGenerator out;
    private final CallTreeMerger treeMerger;
    private final Map<String, Integer> names = new HashMap<>();

    WorkWriter(JsonGenerator out, CallTreeMerger treeMerger) {
        this.out = out;
        this.treeMerger = treeMerger;
    }

    void write() {
        String[] sorted = Stream.concat(
                        Stream.concat(treeMerger.counts().keySet().stream(), Stream.of(TestWork.OTHER_THREADS))
                                .map(treeMerger::name),
                        treeMerger.tests().values().stream()
                                .flatMap(test -> test.libraryCalls.keySet().stream())
                                .map(TestWork.LibraryCall::callee))
                .distinct()
                .sorted()
                .toArray(String[]::new);
        Stream.of(sorted).forEach(name -> names.put(name, names.size()));
        out.writeObjectPropertyStart("work");
        out.writeObjectPropertyStart("metrics")
                .writeStringProperty("work", "bytecodes")
                .writeStringProperty("allocated_bytes", "bytes")
                .writeStringProperty("allocated_objects", "objects")
                .writeStringProperty("sql_statements", "statements")
                .writeEndObject();
        out.writeName("names").writeArray(sorted, 0, sorted.length);
        out.writeObjectPropertyStart("tests");
        treeMerger.tests().forEach(this::write);
        out.writeEndObject().writeEndObject();
    }

    private void write(String name, TestWork test) {
        out.writeObjectPropertyStart(name + (test.cases > 1 ? " ×" + test.cases : ""));
        out.writeStringProperty(
                "signature",
                Long.toHexString(test.signature) + (test.code == 0 ? "" : "-" + Long.toHexString(test.code)));
        if (test.warmUp > 0 && TestCosts.isTest(name)) {
            out.writeNumberProperty("warm_up", test.warmUp);
        }
        sortedRows("functions", test.methods, method -> new long[] {method(method)});
        sortedRows("lines", test.lines, line -> new long[] {method(line.method()), line.line()});
        sortedRows("calls", test.calls, call -> new long[] {method(call.method()), call.line(), method(call.callee())});
        sortedRows("library_calls", test.libraryCalls, call ->
                new long[] {method(call.method()), call.line(), name(call.callee())});
        if (!test.rest.isEmpty()) {
            sortedRows("rest", test.rest, method -> new long[] {method(method)});
        }
        write("frames", rows(test.frames, frame -> new long[] {frame.parent(), method(frame.method()), frame.line()}));
        out.writeEndObject();
    }

    private <K> void sortedRows(String field, Map<K, long[]> rows, Function<K, long[]> key) {
        write(field, rows(rows, key).sorted(Arrays::compare));
    }

    private static <K> Stream<long[]> rows(Map<K, long[]> rows, Function<K, long[]> key) {
        return rows.entrySet().stream()
                .map(row -> LongStream.concat(Arrays.stream(key.apply(row.getKey())), Arrays.stream(row.getValue()))
                        .toArray());
    }

    /** Without spaces, which would be a third of the file. */
    private void write(String field, Stream<long[]> rows) {
        out.writeName(field)
                .writeRawValue(rows.map(row -> Arrays.toString(row).replace(" ", ""))
                        .collect(Collectors.joining(",", "[", "]")));
    }

    private long method(int method) {
        return method == TestWork.SMALL_CALLS ? method : name(treeMerger.name(method));
    }

    private int name(String name) {
        return requireNonNull(names.get(name));
    }
}
