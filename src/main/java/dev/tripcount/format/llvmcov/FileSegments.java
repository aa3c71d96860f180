package dev.tripcount.format.llvmcov;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One element of an export's files. A segment is a point in the file from which a count holds. */
final class FileSegments {

    private record Segment(int line, long count, boolean counted, boolean entry, boolean gap) {}

    private final JsonInput json;
    private final ReadContext context;
    private final List<Segment> segments = new ArrayList<>();
    private String file = "";

    FileSegments(JsonInput json, ReadContext context) {
        this.json = json;
        this.context = context;
        json.fields(field -> {
            switch (field) {
                case "filename" -> file = context.detail(json.string());
                case "segments" -> json.elements(this::segment);
                default -> json.skip();
            }
        });
    }

    /** Its line, its column, its count, and flags. Old versions lack the last, and write them as numbers. */
    private void segment() {
        context.use(Footprint.BUCKET);
        long[] numbers = new long[3];
        BitSet flags = new BitSet();
        int field = 0;
        for (boolean open = json.array(); open && json.nextElement(); field++) {
            if (field < numbers.length) {
                numbers[field] = json.countOrLeaveOut(context);
            } else {
                Object flag = json.scalar();
                flags.set(
                        field - numbers.length,
                        Boolean.TRUE.equals(flag) || Double.valueOf(1).equals(flag));
            }
        }
        segments.add(
                new Segment(Symbol.plausibleLine(numbers[0]), numbers[2], flags.get(0), flags.get(1), flags.get(2)));
    }

    String file() {
        return file;
    }

    /** As llvm-cov has it: the largest count of the region that runs into a line, and of those that start on it. */
    Map<Integer, Long> lineCounts() {
        Map<Integer, Long> counts = new HashMap<>();
        Segment running = null;
        for (Map.Entry<Integer, List<Segment>> line : segments.stream()
                .collect(Collectors.groupingBy(Segment::line, TreeMap::new, Collectors.toList()))
                .entrySet()) {
            List<Segment> own = line.getValue();
            boolean runsIn = running != null && running.counted();
            long count = running == null ? 0 : running.count();
            if (running != null && runsIn) {
                context.use((long) Footprint.DETAIL * (line.getKey() - running.line()));
                for (int between = running.line() + 1; between < line.getKey(); between++) {
                    counts.put(between, count);
                }
            }
            boolean skipped = own.get(0).entry() && !own.get(0).counted();
            if ((runsIn && !skipped) || own.stream().anyMatch(segment -> segment.entry() && segment.counted())) {
                counts.put(
                        line.getKey(),
                        own.stream()
                                .filter(segment -> segment.entry() && segment.counted() && !segment.gap())
                                .mapToLong(Segment::count)
                                .reduce(count, Counts::max));
            }
            running = own.get(own.size() - 1);
        }
        return counts;
    }
}
