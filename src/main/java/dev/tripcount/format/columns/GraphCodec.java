package dev.tripcount.format.columns;

import dev.tripcount.profile.CallCost;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Stacks;
import dev.tripcount.profile.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;

/** The blobs of stacks, call costs and a compiler's counter records. Stored data pins this layout. */
final class GraphCodec {
    private GraphCodec() {}

    static void writeStacks(ColumnWriter out, Stacks stacks) throws IOException {
        out.count(stacks.frames().size());
        out.strings(stacks.frames(), Stacks.Frame::function);
        out.counts(stacks.frames(), Stacks.Frame::line);
        out.counts(stacks.frames(), frame -> frame.inlined() ? 1 : 0);
        out.count(stacks.size());
        // A parent is usually the node just before, so the distance packs far better than the position.
        for (int node = 0; node < stacks.size(); node++) {
            out.count(node - stacks.parents()[node]);
        }
        out.ints(stacks.frameIds());
        out.counts(stacks.weights());
    }

    static Stacks readStacks(ColumnReader in) throws IOException {
        String[] functions = in.strings(in.size());
        int[] lines = in.ints(functions.length);
        int[] inlined = in.ints(functions.length);
        int[] parents = in.ints(in.size());
        Arrays.setAll(parents, node -> node - parents[node]);
        return new Stacks(
                ColumnReader.rows(functions.length, i -> new Stacks.Frame(functions[i], lines[i], inlined[i] == 1)),
                parents,
                in.ints(parents.length),
                in.counts(parents.length));
    }

    static void writeCallCosts(ColumnWriter out, List<CallCost> rows) throws IOException {
        out.counts(rows, CallCost::cost);
    }

    static List<CallCost> readCallCosts(ColumnReader in, String[] keys) throws IOException {
        long[] costs = in.counts(keys.length);
        return ColumnReader.rows(keys.length, i -> new CallCost(keys[i], costs[i]));
    }

    static void writeCounters(ColumnWriter out, List<CounterRecord> rows) throws IOException {
        for (CounterRecord row : rows) {
            out.count(row.counters().length);
            out.counts(row.counters());
            for (List<Tally> sites : row.values()) {
                out.count(sites.size());
                out.tallies(sites, site -> site);
            }
            out.count(row.bitmapBytes());
            out.string(HexFormat.of().formatHex(row.bitmap().toByteArray()));
        }
    }

    static List<CounterRecord> readCounters(ColumnReader in, String[] keys) throws IOException {
        List<CounterRecord> rows = new ArrayList<>();
        for (String key : keys) {
            int split = key.lastIndexOf('\n');
            long[] counters = in.counts(in.size());
            List<List<Tally>> values = new ArrayList<>();
            for (int kind = 0; kind < CounterRecord.KINDS; kind++) {
                values.add(in.tallies(in.size()));
            }
            int bitmapBytes = in.size();
            rows.add(new CounterRecord(
                    key.substring(0, split),
                    Long.parseUnsignedLong(key.substring(split + 1)),
                    counters,
                    values,
                    BitSet.valueOf(HexFormat.of().parseHex(in.string())),
                    bitmapBytes));
        }
        return rows;
    }
}
