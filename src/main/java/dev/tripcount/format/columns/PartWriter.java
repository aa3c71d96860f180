package dev.tripcount.format.columns;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.tripcount.profile.Counts;
import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Parts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Gathers a file's tests or labels, one after the other, and packs them as it goes. A row is a key, a count, and a cost in
 * each metric. Stored data pins the layout of its pages.
 */
public final class PartWriter {
    /** Stored by position. A function's cost includes its callees; a line's and a frame's is its own. */
    public enum Kind {
        FUNCTION,
        LINE,
        CALL,
        LIBRARY_CALL,
        FRAME,
        INLINED_FRAME,
        /** A function's own cost on the lines that a test has no rows for. */
        REST
    }

    /** Enough for similar tests to pack well, and few enough to unpack for the sake of one. */
    private static final int PAGE_ROWS = 1 << 17;

    private static final int KEY_BYTES = 80;

    private static final class OneMetric {
        final LongArrayList costs = new LongArrayList();
        final List<Parts.Part> parts = new ArrayList<>();
        final List<byte[]> pages = new ArrayList<>();
        long weight;
    }

    private final boolean ofTests;
    private final LongConsumer memory;
    private final OneMetric[] metrics;
    private final LongIntHashMap places = new LongIntHashMap();
    private final LongIntHashMap keys = new LongIntHashMap();
    private final IntArrayList kinds = new IntArrayList();
    private final IntArrayList functions = new IntArrayList();
    private final IntArrayList lines = new IntArrayList();
    private final IntArrayList targets = new IntArrayList();
    private final IntArrayList partEnds = new IntArrayList();
    private final IntArrayList rowKeys = new IntArrayList();
    private final LongArrayList counts = new LongArrayList();
    private final IntArrayList successors = new IntArrayList();
    private int lastKey = -1;
    private int mostRows;

    /** @param memory is told of each growth, in bytes */
    public PartWriter(boolean ofTests, int metrics, LongConsumer memory) {
        this.ofTests = ofTests;
        this.memory = memory;
        this.metrics = Stream.generate(OneMetric::new).limit(metrics).toArray(OneMetric[]::new);
    }

    /** The key with these columns of {@link PartKeys}, which is made if it is new. */
    public int key(Kind kind, int function, int line, int target) {
        // Tests mostly run the same code, so the key that came next the last time spares most lookups.
        int key = lastKey < 0 ? lastKey : successors.get(lastKey);
        if (key < 0
                || functions.get(key) != function
                || lines.get(key) != line
                || targets.get(key) != target
                || kinds.get(key) != position(kind)) {
            int place = number(places, (long) function << Integer.SIZE | line);
            key = number(keys, (long) place << 35 | Integer.toUnsignedLong(target) << 3 | position(kind));
            if (key == kinds.size()) {
                memory.accept(KEY_BYTES);
                addKey(kind, function, line, target);
                successors.add(-1);
            }
            if (lastKey >= 0) {
                successors.set(lastKey, key);
            }
        }
        lastKey = key;
        return key;
    }

    /** Instead of {@link #key}, for a caller whose keys are distinct and numbered already. */
    public void addKey(Kind kind, int function, int line, int target) {
        kinds.add(position(kind));
        functions.add(function);
        lines.add(line);
        targets.add(target);
    }

    @SuppressWarnings("EnumOrdinal")
    private static int position(Kind kind) {
        return kind.ordinal();
    }

    private static int number(LongIntHashMap numbers, long value) {
        int slot = numbers.indexOf(value);
        if (slot < 0) {
            numbers.indexInsert(slot, value, numbers.size());
            return numbers.size() - 1;
        }
        return numbers.indexGet(slot);
    }

    /** @param values from an offset on, the count and then the costs */
    public void row(int key, long[] values, int offset) {
        if (rowKeys.size() == mostRows) {
            mostRows++;
            memory.accept(2L * Long.BYTES * (2 + metrics.length));
        }
        rowKeys.add(key);
        counts.add(values[offset]);
        boolean own = !ofTests || kinds.get(key) == position(Kind.LINE) || kinds.get(key) == position(Kind.REST);
        for (int i = 0; i < metrics.length; i++) {
            long cost = values[offset + 1 + i];
            metrics[i].costs.add(cost);
            metrics[i].weight = Counts.add(metrics[i].weight, own ? cost : 0);
        }
    }

    /** Names the rows since the last part. */
    public void endPart(String name, String signature, long samples, long warmUp) {
        partEnds.add(rowKeys.size());
        for (OneMetric metric : metrics) {
            metric.parts.add(new Parts.Part(name, signature, metric.weight, samples, warmUp, metric.pages.size()));
            metric.weight = 0;
        }
        if (rowKeys.size() >= PAGE_ROWS) {
            endPage();
        }
    }

    private void endPage() {
        int[] pageKeys = rowKeys.toArray();
        long[] pageCounts = counts.toArray();
        for (OneMetric metric : metrics) {
            byte[] page = ColumnWriter.blob(out -> {
                out.count(partEnds.size());
                out.steps(partEnds.toArray());
                out.steps(pageKeys);
                out.counts(pageCounts);
                out.counts(metric.costs.toArray());
            });
            memory.accept(page.length);
            metric.pages.add(page);
            metric.costs.elementsCount = 0;
        }
        partEnds.elementsCount = 0;
        rowKeys.elementsCount = 0;
        counts.elementsCount = 0;
    }

    /**
     * A table for each metric.
     *
     * @param names the functions that the keys refer to
     */
    public List<Parts.Table> tables(List<FunctionCounts> names) {
        if (!partEnds.isEmpty()) {
            endPage();
        }
        byte[] packed =
                new PartKeys(names, kinds.toArray(), functions.toArray(), lines.toArray(), targets.toArray()).pack();
        return Stream.of(metrics)
                .map(metric -> new Parts.Table(ofTests, metric.parts, packed, metric.pages))
                .toList();
    }
}
