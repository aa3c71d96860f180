package dev.tripcount.format.columns;

import static java.util.Objects.requireNonNull;

import dev.tripcount.profile.Parts;
import dev.tripcount.profile.TestCosts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The blobs of each test's cost in each function, and of a profile's {@link Parts}. Stored data pins this layout. */
final class PartCodec {
    private PartCodec() {}

    @SuppressWarnings("IdentityHashMapUsage") // Thousands of tests share a list, and hashing it reads every name.
    static void writeTests(ColumnWriter out, List<TestCosts> rows) throws IOException {
        Map<String, Integer> names = new LinkedHashMap<>();
        IdentityHashMap<List<String>, int[]> positions = new IdentityHashMap<>();
        rows.forEach(test -> positions.computeIfAbsent(
                test.names(),
                own -> own.stream()
                        .mapToInt(name -> names.computeIfAbsent(name, added -> names.size()))
                        .toArray()));
        out.strings(rows, TestCosts::signature);
        out.count(names.size());
        out.strings(List.copyOf(names.keySet()), name -> name);
        for (TestCosts test : rows) {
            int[] shared = requireNonNull(positions.get(test.names()));
            out.count(test.costs().length);
            out.steps(Arrays.stream(test.functions())
                    .map(function -> shared[function])
                    .toArray());
            out.counts(test.costs());
        }
    }

    static List<TestCosts> readTests(ColumnReader in, String[] keys) throws IOException {
        String[] signatures = in.strings(keys.length);
        List<String> names = List.of(in.strings(in.size()));
        List<TestCosts> rows = new ArrayList<>();
        for (int i = 0; i < keys.length; i++) {
            int size = in.size();
            rows.add(new TestCosts(keys[i], signatures[i], names, in.steps(size), in.counts(size)));
        }
        return rows;
    }

    static void writeParts(ColumnWriter out, Parts parts) throws IOException {
        out.count(parts.tables().size());
        for (Parts.Table table : parts.tables()) {
            out.count(table.ofTests() ? 1 : 0);
            out.count(table.parts().size());
            out.strings(table.parts(), Parts.Part::name);
            out.strings(table.parts(), Parts.Part::signature);
            out.counts(table.parts(), Parts.Part::weight);
            out.counts(table.parts(), Parts.Part::samples);
            out.counts(table.parts(), Parts.Part::warmUp);
            out.counts(table.parts(), Parts.Part::page);
            out.bytes(List.of(table.keys()));
            out.bytes(table.pages());
        }
    }

    static Parts readParts(ColumnReader in) throws IOException {
        List<Parts.Table> tables = new ArrayList<>();
        for (int left = in.size(); left > 0; left--) {
            boolean ofTests = in.count() == 1;
            String[] names = in.strings(in.size());
            String[] signatures = in.strings(names.length);
            long[] weights = in.counts(names.length);
            long[] samples = in.counts(names.length);
            long[] warmUps = in.counts(names.length);
            int[] pages = in.ints(names.length);
            tables.add(new Parts.Table(
                    ofTests,
                    ColumnReader.rows(
                            names.length,
                            i -> new Parts.Part(names[i], signatures[i], weights[i], samples[i], warmUps[i], pages[i])),
                    in.bytes().get(0),
                    in.bytes()));
        }
        return new Parts(tables);
    }
}
