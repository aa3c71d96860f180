package dev.tripcount.format.llvmbinary;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Reads what llvm-profdata merge writes: a hash table of functions on disk. */
final class IndexedReader {
    private static final int WITH_VALUES = 3;
    private static final int WITH_MEMORY_PROFILE = 8;
    private static final int WITH_BINARY_IDS = 9;
    private static final int WITH_TRACES = 10;
    private static final int WITH_BITMAPS = 11;
    private static final int WITH_VTABLES = 12;
    private static final int WITH_UNIFORMITY = 14;

    private record Entry(String name, int start, int end) {}

    private final Bytes in;
    private final ReadContext context;
    private final Names names;
    private final Version version;

    IndexedReader(Bytes in, ReadContext context) {
        this.in = in;
        this.context = context;
        this.names = new Names(context);
        in.seek(Long.BYTES);
        this.version = Version.read(in, WITH_VALUES, WITH_UNIFORMITY);
    }

    LlvmBinary read() {
        in.skip(2, Long.BYTES); // An unused field, and the kind of hash, of which there is one.
        long table = in.i64();
        long memoryProfile = since(WITH_MEMORY_PROFILE);
        long binaryIds = since(WITH_BINARY_IDS);
        long traces = since(WITH_TRACES);
        long vtableNames = since(WITH_VTABLES);
        if (memoryProfile != 0 || traces != 0) {
            context.skip(traces != 0 ? "Temporal traces." : "The memory profile.");
        }
        // These come last, so they show a cut.
        if (binaryIds != 0) {
            in.seek(binaryIds);
            in.skip(in.i64(), 1);
        }
        if (vtableNames != 0) {
            in.seek(vtableNames);
            names.addSection(in, in.i64());
        }
        List<CounterRecord> records = new ArrayList<>();
        for (Entry entry : entries(table)) {
            in.seek(entry.start());
            while (in.position() < entry.end()) {
                records.add(record(entry.name()));
            }
            if (in.position() > entry.end()) {
                throw in.broken("a function is longer than it says");
            }
        }
        return new LlvmBinary(version.flags(), records);
    }

    private long since(int number) {
        return version.number() >= number ? in.i64() : 0;
    }

    /** All names come first, since a call's target is a name's hash. */
    private List<Entry> entries(long table) {
        in.seek(table);
        long buckets = in.i64();
        long stated = in.i64();
        int offsets = in.skip(buckets, Long.BYTES);
        List<Entry> entries = new ArrayList<>();
        for (long bucket = 0; bucket < buckets; bucket++) {
            in.seek(offsets + bucket * Long.BYTES);
            long offset = in.i64();
            in.seek(offset);
            for (int left = offset == 0 ? 0 : in.u16(); left > 0; left--) {
                long hash = in.i64();
                long nameBytes = in.i64();
                long dataBytes = in.i64();
                String name = in.text(nameBytes);
                names.add(hash, name);
                entries.add(new Entry(name, in.skip(dataBytes, 1), in.position()));
            }
        }
        if (entries.size() != stated) {
            throw in.broken("it has " + Words.count(entries.size(), "function") + ", but says " + stated);
        }
        return entries;
    }

    private CounterRecord record(String name) {
        context.entry(name);
        long hash = in.i64();
        int size = in.fitting(in.i64(), Long.BYTES);
        context.entries(name, size);
        long[] counters = new long[size];
        Arrays.setAll(counters, i -> ValueData.count(in, context));
        byte[] bitmap = bitmap();
        packed(since(WITH_UNIFORMITY)); // Which blocks a GPU's lanes ran together.
        return new CounterRecord(
                name,
                hash,
                counters,
                ValueData.read(in, (kind, value) -> names.get(value), context),
                BitSet.valueOf(bitmap),
                bitmap.length);
    }

    private byte[] bitmap() {
        long size = since(WITH_BITMAPS);
        if (version.number() >= WITH_UNIFORMITY) {
            return packed(size);
        }
        byte[] bitmap = new byte[in.fitting(size, Long.BYTES)];
        context.use(bitmap.length);
        for (int i = 0; i < bitmap.length; i++) {
            bitmap[i] = (byte) in.i64();
        }
        return bitmap;
    }

    private byte[] packed(long size) {
        context.use(in.fitting(size, 1));
        byte[] bytes = in.bytes(size);
        in.skip(Math.floorMod(-size, Long.BYTES), 1);
        return bytes;
    }
}
