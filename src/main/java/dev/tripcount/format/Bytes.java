package dev.tripcount.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A cursor over a binary file that is held whole. Its errors name the place. */
public final class Bytes {
    private final ByteBuffer buffer;
    private final String format;

    Bytes(byte[] file, String format) {
        this.buffer = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        this.format = format;
    }

    public void bigEndian() {
        buffer.order(ByteOrder.BIG_ENDIAN);
    }

    public int position() {
        return buffer.position();
    }

    public int remaining() {
        return buffer.remaining();
    }

    public void seek(long position) {
        if (position < 0) {
            throw broken("an offset is negative");
        }
        if (position > buffer.limit()) {
            throw truncated();
        }
        buffer.position((int) position);
    }

    /** A number of things that the file states, once it is sure that so many can follow. */
    public int fitting(long count, int bytesEach) {
        if (count < 0) {
            throw broken("a size is negative");
        }
        if (count > buffer.remaining() / bytesEach) {
            throw truncated();
        }
        return (int) count;
    }

    /** @return where the part starts */
    public int skip(long count, int bytesEach) {
        int start = position();
        seek(start + (long) fitting(count, bytesEach) * bytesEach);
        return start;
    }

    public void alignTo(int bytes) {
        skip(Math.floorMod(-position(), bytes), 1);
    }

    public int u8() {
        fitting(1, Byte.BYTES);
        return Byte.toUnsignedInt(buffer.get());
    }

    public int u16() {
        fitting(1, Short.BYTES);
        return Short.toUnsignedInt(buffer.getShort());
    }

    public int i32() {
        fitting(1, Integer.BYTES);
        return buffer.getInt();
    }

    public long i64() {
        fitting(1, Long.BYTES);
        return buffer.getLong();
    }

    public byte[] bytes(long count) {
        byte[] bytes = new byte[fitting(count, 1)];
        buffer.get(bytes);
        return bytes;
    }

    public String text(long bytes) {
        return new String(bytes(bytes), UTF_8);
    }

    public ProfileException broken(String fault) {
        return new ProfileException("This is " + format + ", but broken at byte " + Words.count(position()) + ": "
                + fault + ". Write or copy it again.");
    }

    public ProfileException truncated() {
        return new ProfileException("This is " + format + ", but truncated: it ends at byte "
                + Words.count(buffer.limit()) + ", before all that it announces. Write or copy it again.");
    }
}
