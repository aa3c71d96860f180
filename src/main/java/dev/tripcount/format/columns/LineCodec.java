package dev.tripcount.format.columns;

import dev.tripcount.profile.lines.FunctionLines;
import dev.tripcount.profile.lines.LineCost;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The blobs of figures for each line, and of the files of inlined sites. Stored data pins this layout. */
public final class LineCodec {

    private LineCodec() {}

    public static void writeLines(ColumnWriter out, List<FunctionLines> groups) throws IOException {
        out.count(groups.size());
        out.strings(groups, FunctionLines::function);
        out.strings(groups, FunctionLines::file);
        out.counts(groups, group -> group.lines().size());
        List<LineCost> rows =
                groups.stream().flatMap(group -> group.lines().stream()).toList();
        out.counts(rows, LineCost::line);
        out.counts(rows, LineCost::selfCost);
        out.counts(rows, LineCost::count);
        out.counts(rows, LineCost::totalCost);
    }

    public static List<FunctionLines> readLines(ColumnReader in) throws IOException {
        String[] functions = in.strings(in.size());
        String[] files = in.strings(functions.length);
        int[] sizes = in.ints(functions.length);
        int[] lines = in.ints(Arrays.stream(sizes).sum());
        long[] selfCosts = in.counts(lines.length);
        long[] counts = in.counts(lines.length);
        long[] totalCosts = in.counts(lines.length);
        List<List<LineCost>> groups = ColumnReader.groups(
                sizes,
                ColumnReader.rows(lines.length, i -> new LineCost(lines[i], selfCosts[i], counts[i], totalCosts[i])),
                List::copyOf);
        return ColumnReader.rows(functions.length, i -> new FunctionLines(functions[i], files[i], groups.get(i)));
    }

    public static void writeInlinedSites(ColumnWriter out, Map<String, String> files) throws IOException {
        List<String> locations = files.keySet().stream().sorted().toList();
        out.count(locations.size());
        out.strings(locations, location -> location);
        out.strings(locations, files::get);
    }

    static Map<String, String> readInlinedSites(ColumnReader in) throws IOException {
        String[] locations = in.strings(in.size());
        String[] files = in.strings(locations.length);
        return IntStream.range(0, files.length).boxed().collect(Collectors.toMap(i -> locations[i], i -> files[i]));
    }
}
