package dev.tripcount.format.pstats;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.analysis.Footprint;
import java.util.ArrayList;
import java.util.List;

/** Reads the few of Python's marshalled types that statistics are made of. Code, and any other type, is refused unread. */
final class Marshal {
    private static final int KEPT_FOR_REFERENCE = 0x80;
    private static final int DEEPEST = 5;
    private static final Object END = new Object();
    private static final Object UNFINISHED = new Object();

    private final Bytes in;
    private final ReadContext context;
    private final List<Object> references = new ArrayList<>();

    /** Python 2 refers only to these. */
    private final List<String> interned = new ArrayList<>();

    Marshal(Bytes in, ReadContext context) {
        this.in = in;
        this.context = context;
    }

    /** A dictionary's keys and values, in turn. */
    record Dictionary(List<Object> items) {}

    /** A {@link Dictionary}, a list for a tuple, a string, a number or true. */
    Object value() {
        return value(0);
    }

    private Object value(int depth) {
        if (depth > DEEPEST) {
            throw in.broken("its values nest too deeply");
        }
        context.use(Footprint.DETAIL / 2);
        int code = in.u8();
        int slot = (code & KEPT_FOR_REFERENCE) == 0 ? -1 : references.size();
        if (slot >= 0) {
            references.add(UNFINISHED);
        }
        Object value = switch (code & ~KEPT_FOR_REFERENCE) {
            case '0' -> END;
            case 'T' -> (Object) true;
            case '{' -> dictionary(depth);
            case ')' -> tuple(in.u8(), depth);
            case '(' -> tuple(in.fitting(in.i32(), 1), depth);
            case 'i' -> (Object) (long) in.i32();
            case 'I' -> (Object) in.i64();
            case 'l' -> (Object) large();
            case 'g' -> (Object) Double.longBitsToDouble(in.i64());
            case 'z', 'Z' -> text(in.u8());
            case 'a', 'A', 'u', 's' -> text(in.i32());
            case 't' -> intern(text(in.i32()));
            case 'r' -> earlier(references);
            case 'R' -> earlier(interned);
            default -> throw in.broken("it holds something other than statistics, such as code, which is never read");
        };
        if (slot >= 0) {
            references.set(slot, value);
        }
        return value;
    }

    private String text(int bytes) {
        return context.detail(in.text(bytes));
    }

    private String intern(String text) {
        interned.add(text);
        return text;
    }

    private Object earlier(List<?> values) {
        int index = in.i32();
        if (index < 0 || index >= values.size()) {
            throw in.broken("it refers to a value that it does not have");
        }
        return values.get(index);
    }

    private Dictionary dictionary(int depth) {
        List<Object> items = new ArrayList<>();
        for (Object key = value(depth + 1); !END.equals(key); key = value(depth + 1)) {
            items.add(key);
            items.add(value(depth + 1));
        }
        return new Dictionary(items);
    }

    private List<Object> tuple(int size, int depth) {
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            items.add(value(depth + 1));
        }
        return items;
    }

    /** In digits of 15 bits, the least first. −1 if it is negative, or does not fit. */
    private long large() {
        int digits = in.i32();
        long value = 0;
        for (int i = 0, size = in.fitting(Math.abs((long) digits), Short.BYTES); i < size; i++) {
            value |= (long) in.u16() << (15 * i);
        }
        return digits < 0 || digits > 4 ? -1 : value;
    }
}
