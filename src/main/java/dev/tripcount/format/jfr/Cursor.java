package dev.tripcount.format.jfr;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import org.jspecify.annotations.Nullable;

/** A place in a chunk, from which numbers and strings are read. */
final class Cursor {

    private static final int NULL = 0;
    private static final int EMPTY = 1;
    private static final int POOLED = 2;
    private static final int UTF8 = 3;
    private static final int CHARS = 4;
    private static final int LATIN1 = 5;

    private final byte[] bytes;
    private final long chunkStart;
    private final int end;
    private int at;

    /** @param chunkStart where the bytes start in the file, for errors */
    Cursor(byte[] bytes, long chunkStart) {
        this(bytes, chunkStart, 0, bytes.length);
    }

    private Cursor(byte[] bytes, long chunkStart, int at, int end) {
        this.bytes = bytes;
        this.chunkStart = chunkStart;
        this.at = at;
        this.end = end;
    }

    /** Another cursor on the same chunk. */
    Cursor at(long position) {
        if (position < 0 || position >= bytes.length) {
            throw broken("an offset points outside its chunk");
        }
        return new Cursor(bytes, chunkStart, (int) position, bytes.length);
    }

    /** Moves past an event, and gives a cursor that starts at its type and ends with it. */
    Cursor event() {
        int start = at;
        long size = number();
        if (size <= at - start || size > end - start) {
            throw broken("an event's size is impossible");
        }
        Cursor event = new Cursor(bytes, chunkStart, at, start + (int) size);
        at = event.end;
        return event;
    }

    int position() {
        return at;
    }

    boolean hasMore() {
        return at < end;
    }

    byte oneByte() {
        if (at >= end) {
            throw overrun();
        }
        return bytes[at++];
    }

    void skip(int count) {
        if (count > end - at) {
            throw overrun();
        }
        at += count;
    }

    /** Seven bits to a byte, the lowest first. Unlike a protocol buffer's varint, a ninth byte gives all eight. */
    long number() {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = oneByte();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        return value | (long) oneByte() << 56;
    }

    /** How many things follow, each of which takes a byte at least. */
    int count() {
        long count = number();
        if (count < 0 || count > end - at) {
            throw overrun();
        }
        return (int) count;
    }

    /** Moves past a string's first byte if that says that the string's key in a pool follows. */
    boolean entersPooledString() {
        boolean pooled = at < end && bytes[at] == POOLED;
        at += pooled ? 1 : 0;
        return pooled;
    }

    @Nullable
    String string() {
        int encoding = oneByte();
        return switch (encoding) {
            case NULL -> null;
            case EMPTY -> "";
            case UTF8, LATIN1 -> {
                int length = count();
                at += length;
                yield new String(bytes, at - length, length, encoding == UTF8 ? UTF_8 : ISO_8859_1);
            }
            case CHARS -> {
                StringBuilder text = new StringBuilder();
                for (int left = count(); left > 0; left--) {
                    text.append((char) number());
                }
                yield text.toString();
            }
            default -> throw unknownEncoding();
        };
    }

    void skipString() {
        switch (oneByte()) {
            case NULL, EMPTY -> {}
            case POOLED -> number();
            case UTF8, LATIN1 -> skip(count());
            case CHARS -> {
                for (int left = count(); left > 0; left--) {
                    number();
                }
            }
            default -> throw unknownEncoding();
        }
    }

    private ProfileException unknownEncoding() {
        return broken("a string is in no known encoding");
    }

    private ProfileException overrun() {
        return broken("a value runs past the end of its event");
    }

    ProfileException broken(String fault) {
        return new ProfileException("This is a JFR recording, but broken at byte " + Words.count(chunkStart + at) + ": "
                + fault + ". Record or copy it again.");
    }
}
