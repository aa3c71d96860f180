package dev.tripcount.format.llvmbinary;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.UnknownFormatException;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Reads what an instrumented program dumps from its memory. A file has one such profile for each binary that was loaded. */
final class RawReader {
    private static final int LLVM_14 = 8;
    private static final int WITH_BITMAPS = 9;
    private static final int WITH_VTABLES = 10;
    private static final int WITH_UNIFORMITY = 11;
    private static final long MAGIC_64 = 0xff6c70726f667281L;
    private static final long MAGIC_32 = 0xff6c70726f665281L;

    private record Part(int start, long bytes) {}

    /** @param counters its offset in their section, as is {@code bitmap} */
    private record Data(
            long name,
            long hash,
            long counters,
            long bitmap,
            long address,
            int counterCount,
            boolean hasValues,
            int bitmapBytes) {}

    private record VTable(long name, long end) {}

    private final Bytes in;
    private final ReadContext context;
    private final Names names;
    private final List<CounterRecord> records = new ArrayList<>();
    private Version version = new Version(0);
    private int pointerBytes;

    RawReader(Bytes in, ReadContext context) {
        this.in = in;
        this.context = context;
        this.names = new Names(context);
    }

    LlvmBinary read() {
        profile(in.i64());
        Set<String> flags = version.flags();
        while (in.remaining() > 0) {
            long magic = in.i64();
            if (magic != 0) {
                profile(magic);
            }
            if (!version.flags().equals(flags)) {
                throw in.broken("its binaries were instrumented in different ways");
            }
        }
        if (version.temporal()) {
            context.skip("Temporal traces.");
        }
        return new LlvmBinary(flags, records);
    }

    private void profile(long magic) {
        if (magic != MAGIC_64 && magic != MAGIC_32) {
            throw in.broken("other data follows its end");
        }
        pointerBytes = magic == MAGIC_64 ? Long.BYTES : Integer.BYTES;
        version = Version.read(in, LLVM_14, WITH_UNIFORMITY);
        long idBytes = in.i64();
        long functions = in.i64();
        long beforeCounters = in.i64();
        long counterCount = in.i64();
        long afterCounters = in.i64();
        long bitmapBytes = since(WITH_BITMAPS);
        long afterBitmaps = since(WITH_BITMAPS);
        long uniformCounters = since(WITH_UNIFORMITY); // For code on a GPU.
        long afterUniformCounters = since(WITH_UNIFORMITY);
        since(WITH_UNIFORMITY); // Where they were in memory.
        long nameBytes = in.i64();
        long countersDelta = in.i64();
        long bitmapsDelta = since(WITH_BITMAPS);
        in.i64(); // Where the names were in memory.
        long vtableCount = since(WITH_VTABLES);
        long vtableNameBytes = since(WITH_VTABLES);
        in.i64(); // The last kind of value.
        if (version.correlated() || (functions == 0 && counterCount > 0)) {
            throw new UnknownFormatException(
                    "This raw LLVM profile has its names in the program. Join the two, and send the result: llvm-profdata merge "
                            + (version.correlated() ? "--debug-info" : "--binary-file")
                            + "=PROGRAM FILE -o profile.profdata");
        }

        in.skip(idBytes, 1);
        int first = in.position();
        List<Data> all = new ArrayList<>();
        for (int left = in.fitting(functions, 4 * Long.BYTES); left > 0; left--) {
            all.add(data(in.position() - first, countersDelta, bitmapsDelta));
        }
        in.skip(beforeCounters, 1);
        Part counters = new Part(in.skip(counterCount, counterBytes()), counterCount * counterBytes());
        in.skip(afterCounters, 1);
        Part bitmaps = new Part(in.skip(bitmapBytes, 1), bitmapBytes);
        in.skip(afterBitmaps, 1);
        in.skip(uniformCounters, Long.BYTES);
        in.skip(afterUniformCounters, 1);
        names.addSection(in, nameBytes);
        in.alignTo(Long.BYTES);
        NavigableMap<Long, VTable> vtables = vtables(vtableCount);
        names.addSection(in, vtableNameBytes);
        in.alignTo(Long.BYTES);

        ValueData.Targets targets = targets(all, vtables);
        for (Data data : all) {
            List<List<Tally>> values = data.hasValues() ? ValueData.read(in, targets, context) : ValueData.NONE;
            int next = in.position();
            records.add(record(data, counters, bitmaps, values));
            in.seek(next);
        }
    }

    private long since(int number) {
        return version.number() >= number ? in.i64() : 0;
    }

    private int counterBytes() {
        return version.singleByte() ? 1 : Long.BYTES;
    }

    private long pointer() {
        return pointerBytes == Long.BYTES ? in.i64() : in.i32();
    }

    private long address() {
        return pointerBytes == Long.BYTES ? in.i64() : Integer.toUnsignedLong(in.i32());
    }

    /** A function's pointers are relative to its own record, which is so far into its section. */
    private Data data(int offset, long countersDelta, long bitmapsDelta) {
        context.use(Footprint.DETAIL);
        boolean hasBitmap = version.number() >= WITH_BITMAPS;
        long name = in.i64();
        long hash = in.i64();
        long counters = wrapped(pointer() + offset - countersDelta);
        boolean hasUniformity = version.number() >= WITH_UNIFORMITY;
        in.skip(hasUniformity ? 1 : 0, pointerBytes);
        long bitmap = hasBitmap ? wrapped(pointer() + offset - bitmapsDelta) : 0;
        long address = address();
        pointer(); // Where its values were in memory.
        int counterCount = in.i32();
        int sites = in.u16() + in.u16() + (version.number() >= WITH_VTABLES ? in.u16() : 0);
        in.skip(hasUniformity ? 1 : 0, Short.BYTES); // The size of a GPU's wave.
        in.alignTo(Integer.BYTES);
        int bitmapBytes = hasBitmap ? in.i32() : 0;
        in.alignTo(Long.BYTES);
        return new Data(name, hash, counters, bitmap, address, counterCount, sites > 0, bitmapBytes);
    }

    private long wrapped(long offset) {
        return pointerBytes == Long.BYTES ? offset : (int) offset;
    }

    private NavigableMap<Long, VTable> vtables(long count) {
        NavigableMap<Long, VTable> byAddress = new TreeMap<>();
        for (int left = in.fitting(count, 2 * Long.BYTES); left > 0; left--) {
            context.use(Footprint.DETAIL);
            long name = in.i64();
            long address = address();
            byAddress.put(address, new VTable(name, address + in.i32()));
            in.alignTo(Long.BYTES);
        }
        return byAddress;
    }

    /** A raw profile's targets are addresses. */
    private ValueData.Targets targets(List<Data> all, NavigableMap<Long, VTable> vtables) {
        Map<Long, Long> functions = new HashMap<>();
        all.stream()
                .filter(data -> data.address() != 0)
                .forEach(data -> functions.merge(
                        data.address(),
                        data.name(),
                        (one, other) -> Long.compareUnsigned(one, other) < 0 ? one : other));
        return (kind, address) -> {
            if (kind == CounterRecord.TARGETS) {
                Long name = functions.get(address);
                return name == null ? null : names.get(name);
            }
            Map.Entry<Long, VTable> vtable = vtables.floorEntry(address);
            return vtable == null || address >= vtable.getValue().end()
                    ? null
                    : names.get(vtable.getValue().name());
        };
    }

    private CounterRecord record(Data data, Part counters, Part bitmaps, List<List<Tally>> values) {
        String name = names.get(data.name());
        if (name == null) {
            throw in.broken("a function has no name");
        }
        context.entry(name);
        // A function's first eight bytes of counters are then the time of its first call.
        int timestamp = version.temporal() ? Long.BYTES / counterBytes() : 0;
        if (data.counterCount() < timestamp) {
            throw in.broken("a function has too few counters");
        }
        seek(counters, data.counters(), (long) data.counterCount() * counterBytes());
        in.skip(timestamp, counterBytes());
        context.entries(name, data.counterCount() - timestamp);
        long[] counts = new long[data.counterCount() - timestamp];
        // A single byte starts as 255, and is cleared when its block runs.
        Arrays.setAll(counts, i -> version.singleByte() ? (in.u8() == 0 ? 1 : 0) : ValueData.count(in, context));
        seek(bitmaps, data.bitmapBytes() == 0 ? 0 : data.bitmap(), data.bitmapBytes());
        context.use(data.bitmapBytes());
        return new CounterRecord(
                name, data.hash(), counts, values, BitSet.valueOf(in.bytes(data.bitmapBytes())), data.bitmapBytes());
    }

    private void seek(Part part, long offset, long bytes) {
        if (offset < 0 || bytes < 0 || offset > part.bytes() - bytes) {
            throw in.broken("a function's counters are outside their section");
        }
        in.seek(part.start() + offset);
    }
}
