package dev.tripcount.format.llvmcov;

import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.SourceRanges;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.Symbol;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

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
        long line = 0;
        long count = 0;
        int flags = 0;
        int field = 0;
        for (boolean open = json.array(); open && json.nextElement(); field++) {
            switch (field) {
                case 0 -> line = json.countOrLeaveOut(context);
                case 2 -> count = json.countOrLeaveOut(context);
                case 3, 4, 5 -> flags |= json.isSet() ? 1 << (field - 3) : 0;
                default -> json.skip();
            }
        }
        segments.add(
                new Segment(Symbol.plausibleLine(line), count, (flags & 1) != 0, (flags & 2) != 0, (flags & 4) != 0));
    }

    String file() {
        return file;
    }

    /** As llvm-cov has it: the largest count of the region that runs into a line, and of those that start on it. */
    void countLines(SourceRanges.LineCounts counts) {
        segments.sort(Comparator.comparingInt(Segment::line));
        Segment running = new Segment(0, 0, false, false, false);
        int next = 0;
        while (next < segments.size()) {
            Segment first = segments.get(next);
            context.use(running.counted() ? (long) Footprint.DETAIL * (first.line() - running.line()) : 0);
            for (int between = running.line() + 1; running.counted() && between < first.line(); between++) {
                counts.accept(between, running.count());
            }
            boolean skipped = first.entry() && !first.counted();
            boolean counted = running.counted() && !skipped;
            long count = running.count();
            while (next < segments.size() && segments.get(next).line() == first.line()) {
                running = segments.get(next++);
                boolean starts = running.entry() && running.counted();
                counted |= starts;
                count = starts && !running.gap() ? Counts.max(count, running.count()) : count;
            }
            if (counted) {
                counts.accept(first.line(), count);
            }
        }
    }
}
