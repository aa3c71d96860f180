package dev.tripcount.collector.runtime;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one thread has done outside the project's code since that was last charged to a call. The JDK's own code calls
 * this, so nothing on the way from {@link #get} may call the JDK, but for native methods.
 */
public final class Meter {
    /** For threads that have run none of the project's code. Nobody reads it. */
    private static final Meter NOBODYS = new Meter(null);

    private static final int ARRAY_HEADER = 16;
    private static final int REFERENCE_BYTES = 4;
    private static final int BOX_BYTES = 16;

    /** The thread that found its meter slowly most often of late. */
    private static Meter favoured = NOBODYS;

    /** Open addressing. A thread looks only for its own meter, which it put there itself, so it needs no lock. */
    private static volatile @Nullable Meter[] table = new Meter[256];

    private static int size;

    final @Nullable Thread thread;
    long cost;
    long bytes;
    long objects;
    CallTree tree;
    int slowLookups;

    private Meter(@Nullable Thread thread) {
        this.thread = thread;
        this.tree = new CallTree(this, Scope.OUTSIDE, null);
    }

    public static Meter get() {
        Meter meter = favoured;
        return meter.thread == Thread.currentThread() ? meter : findSlowly();
    }

    private static Meter findSlowly() {
        Thread thread = Thread.currentThread();
        @Nullable Meter[] all = table;
        for (int at = System.identityHashCode(thread); ; at++) {
            Meter meter = all[at & (all.length - 1)];
            if (meter == null) {
                return NOBODYS;
            }
            if (meter.thread == thread) {
                favoured =
                        (++meter.slowLookups & Probes.PROMOTION_MASK) == 0 && meter.tree.inProject() ? meter : favoured;
                return meter;
            }
        }
    }

    /** The same, for the project's code. */
    static Meter own() {
        Meter meter = get();
        return meter == NOBODYS ? registerSlowly() : meter;
    }

    private static Meter registerSlowly() {
        Meter meter = new Meter(Thread.currentThread());
        int before = meter.beginApart();
        for (Meter dead : add(meter)) {
            Scope.harvest(dead);
        }
        meter.end(before);
        return meter;
    }

    /** @return the meters of dead threads, if it had to make room */
    private static synchronized List<Meter> add(Meter meter) {
        List<Meter> dead = new ArrayList<>();
        if (2 * ++size > table.length) {
            List<Meter> living = new ArrayList<>();
            for (Meter other : all()) {
                (requireNonNull(other.thread).isAlive() ? living : dead).add(other);
            }
            size = living.size() + 1;
            @Nullable Meter[] fresh = new Meter[Math.max(256, Integer.highestOneBit(size) * 8)];
            for (Meter other : living) {
                put(fresh, other);
            }
            table = fresh;
        }
        put(table, meter);
        favoured = favoured == NOBODYS ? meter : favoured;
        return dead;
    }

    private static void put(@Nullable Meter[] all, Meter meter) {
        int at = System.identityHashCode(meter.thread);
        while (all[at & (all.length - 1)] != null) {
            at++;
        }
        all[at & (all.length - 1)] = meter;
    }

    static synchronized List<Meter> all() {
        List<Meter> all = new ArrayList<>();
        for (Meter meter : table) {
            if (meter != null) {
                all.add(meter);
            }
        }
        return all;
    }

    public void add(int bytecodes) {
        cost += bytecodes;
    }

    /** One bytecode for each element. */
    public void bulk(int elements) {
        cost += elements > 0 ? elements : 0;
    }

    public void allocate(int size) {
        bytes += size;
        objects++;
    }

    public void newObject(int type) {
        allocate(Layouts.size(type));
    }

    public void newArray(int length, int elementBytes) {
        bytes += (ARRAY_HEADER + (long) length * elementBytes + 7) & ~7L;
        objects++;
    }

    /** Small numbers have their boxes already. */
    public void box(long value) {
        if (value != (byte) value) {
            allocate(BOX_BYTES);
        }
    }

    /** An object or an array that native code has made, and filled. */
    public void made(@Nullable Object result) {
        int elementBytes = elementBytes(result);
        if (elementBytes == 0) {
            allocate(BOX_BYTES);
        } else {
            newArray(length(result), elementBytes);
            cost += length(result);
        }
    }

    /** An array of so many dimensions, and all the arrays in it. */
    public void madeNested(Object array, int dimensions) {
        newArray(length(array), elementBytes(array));
        for (int i = 0; dimensions > 1 && i < length(array); i++) {
            madeNested(((Object[]) array)[i], dimensions - 1);
        }
    }

    private static int elementBytes(@Nullable Object array) {
        if (array instanceof byte[] || array instanceof boolean[]) {
            return 1;
        }
        if (array instanceof char[] || array instanceof short[]) {
            return 2;
        }
        if (array instanceof long[] || array instanceof double[]) {
            return 8;
        }
        return array instanceof Object[] || array instanceof int[] || array instanceof float[] ? REFERENCE_BYTES : 0;
    }

    public static int length(@Nullable Object array) {
        return array == null ? 0 : Array.getLength(array);
    }

    /** How far a search went. */
    public static int found(int result, int end) {
        return result < 0 ? end : result;
    }

    /** Arrays of unequal length are not compared at all. */
    public static int equal(int length, int other) {
        return length == other ? length : 0;
    }

    public static int least(int one, int other) {
        return one < other ? one : other;
    }

    /**
     * Until {@link #end}, work is no part of any test or call.
     *
     * @return what that takes
     */
    public int beginApart() {
        int before = tree.at;
        tree.moveTo(CallTree.APART);
        return before;
    }

    public void end(int before) {
        tree.moveTo(before < tree.slots ? before : CallTree.ROOT);
    }
}
