package dev.tripcount.format.llvmbinary;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.CounterRecord;
import dev.tripcount.profile.Tally;
import dev.tripcount.profile.analysis.Footprint;
import dev.tripcount.profile.llvm.UnnamedTargets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One function's profiled values, which both binary forms lay out alike. */
final class ValueData {
    static final List<List<Tally>> NONE = Collections.nCopies(CounterRecord.KINDS, List.of());

    private static final int MEMORY_SIZES = 1;

    /** Gives the name of a function or a vtable, or null for one outside the profiled code. */
    interface Targets {
        @Nullable
        String name(int kind, long value);
    }

    private ValueData() {}

    static List<List<Tally>> read(Bytes in, Targets targets, ReadContext context) {
        int start = in.position();
        int size = in.i32();
        List<List<Tally>> values = new ArrayList<>(NONE);
        for (int kinds = in.i32(); kinds > 0; kinds--) {
            int kind = in.i32();
            if (kind < 0 || kind >= CounterRecord.KINDS) {
                throw in.broken("the value kind " + kind + " is unknown");
            }
            byte[] sizes = in.bytes(in.i32());
            in.skip(Math.floorMod(-sizes.length, Long.BYTES), 1);
            List<Tally> sites = new ArrayList<>();
            for (byte count : sizes) {
                context.use(Footprint.DETAIL);
                List<Tally.Item> items = new ArrayList<>();
                for (int left = Byte.toUnsignedInt(count); left > 0; left--) {
                    long value = in.i64();
                    String name = kind == MEMORY_SIZES
                            ? Long.toUnsignedString(value)
                            : requireNonNullElse(targets.name(kind, value), UnnamedTargets.NAME);
                    items.add(new Tally.Item(context.detail(name), count(in, context)));
                }
                sites.add(UnnamedTargets.keptApart(items));
            }
            values.set(kind, sites);
        }
        if (in.position() - start != size) {
            throw in.broken("a function's values do not have the size that they state");
        }
        return values;
    }

    static long count(Bytes in, ReadContext context) {
        long count = in.i64();
        return count >= 0 && count < Long.MAX_VALUE
                ? count
                : context.leaveOut(Long.toUnsignedString(count) + " at byte " + in.position());
    }
}
