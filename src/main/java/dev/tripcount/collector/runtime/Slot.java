package dev.tripcount.collector.runtime;

import java.lang.reflect.Array;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A call or an allocation on one call path. The work of the JDK and libraries there is charged to it, and project
 * methods entered from there are its children. The JDK's own code calls this class, so it may call only native methods.
 */
public final class Slot {
    private static final int ARRAY_HEADER = 16;
    private static final int REFERENCE_BYTES = 4;
    private static final int BOX_BYTES = 16;

    private static final Slot[] NO_LIBRARIES = {};

    public long cost;
    public long bytes;
    public long objects;
    public @Nullable Edge edges;

    /** The busiest edge, which a call finds without a search. */
    @Nullable
    Edge busiest;

    /** By library's number, what its own code did here. This slot itself has only the work of the JDK. */
    public @Nullable Slot[] libraries = NO_LIBRARIES;

    /** How often each SQL statement ran here. */
    public @Nullable Map<String, long[]> statements;

    /** Where the tree keeps the work that is done here but is no test's; 0 until there is some. */
    public int muted;

    final @Nullable Context owner;

    /** Whether it is under a static initialiser, or something else that is counted apart. */
    final boolean apart;

    /** Whether what is made here outlives the test: it is apart, or muted. */
    final boolean lasting;

    Slot(@Nullable Context owner, boolean apart, boolean muted) {
        this.owner = owner;
        this.apart = apart;
        this.lasting = apart || muted;
    }

    @Nullable
    Slot library(int number) {
        @Nullable Slot[] all = libraries;
        return number < all.length ? all[number] : null;
    }

    Slot addLibrary(int number) {
        @Nullable Slot[] all = libraries;
        @Nullable Slot[] more = new Slot[number < all.length ? all.length : number + 1];
        System.arraycopy(all, 0, more, 0, all.length);
        Slot added = new Slot(null, false, false);
        more[number] = added;
        libraries = more;
        return added;
    }

    public long librariesCost() {
        long sum = 0;
        for (Slot library : libraries) {
            sum += library == null ? 0 : library.cost;
        }
        return sum;
    }

    public void add(int bytecodes) {
        cost += bytecodes;
    }

    /** Charges one bytecode for each element. */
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

    /** Boxes of small numbers are cached, so they allocate nothing. */
    public void box(long value) {
        if (value != (byte) value) {
            allocate(BOX_BYTES);
        }
    }

    /** Charges for an object or an array that native code allocated and filled. */
    public void made(@Nullable Object result) {
        int elementBytes = elementBytes(result);
        if (elementBytes == 0) {
            allocate(BOX_BYTES);
        } else {
            newArray(length(result), elementBytes);
            cost += length(result);
        }
    }

    /** Charges for a multi-dimensional array, and all the arrays in it. */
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
}
