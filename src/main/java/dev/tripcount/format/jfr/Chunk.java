package dev.tripcount.format.jfr;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.carrotsearch.hppc.cursors.LongObjectCursor;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.text.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One self-contained part of a recording: a header, then events. One event describes the types, and some hold pools of
 * values to which the others refer. Only one chunk is in memory at a time.
 */
final class Chunk implements AutoCloseable {

    static final int MAGIC = 0x464c5200;

    private static final int HEADER_BYTES = 68;
    private static final int VERSION_AT = 4;
    private static final int SIZE_AT = 8;
    private static final int METADATA_AT = 24;
    private static final int START_AT = 32;
    private static final int DURATION_AT = 40;
    private static final int TICKS_PER_SECOND_AT = 56;
    private static final int STATE_AT = 64;
    private static final int LARGEST = Integer.MAX_VALUE - 8;

    private static final long METADATA = 0;
    private static final long POOLS = 1;

    /** A key and a position, in a table that may have just doubled. */
    static final int KEY_BYTES = 48;

    private final ReadContext context;
    private final int size;
    private final long startNanos;
    private final long endNanos;
    private final long ticksPerSecond;
    private final Cursor start;
    private final LongObjectHashMap<Type> types;
    private long held;

    /** Null at the end of the file. */
    static @Nullable Chunk read(InputStream in, long offset, ReadContext context) throws IOException {
        byte[] header = in.readNBytes(HEADER_BYTES);
        return header.length == 0 ? null : new Chunk(ByteBuffer.wrap(header), in, offset, context);
    }

    private Chunk(ByteBuffer header, InputStream rest, long offset, ReadContext context) throws IOException {
        this.context = context;
        this.size = checkedSize(header, offset);
        this.startNanos = header.getLong(START_AT);
        this.endNanos = startNanos + header.getLong(DURATION_AT);
        this.ticksPerSecond = header.getLong(TICKS_PER_SECOND_AT);
        hold(size);
        byte[] bytes = new byte[size];
        if (rest.readNBytes(bytes, HEADER_BYTES, size - HEADER_BYTES) < size - HEADER_BYTES) {
            throw unfinished(offset);
        }
        this.start = new Cursor(bytes, offset);
        Cursor metadata = start.at(header.getLong(METADATA_AT)).event();
        if (metadata.number() != METADATA) {
            throw metadata.broken("its metadata is not where its header says");
        }
        this.types = Metadata.types(metadata, this::hold);
        for (Cursor events = start.at(HEADER_BYTES); events.hasMore(); ) {
            Cursor event = events.event();
            if (event.number() == POOLS) {
                readPools(event);
            }
        }
    }

    private static int checkedSize(ByteBuffer header, long offset) {
        if (header.limit() < HEADER_BYTES) {
            throw unfinished(offset);
        }
        Cursor place = new Cursor(new byte[0], offset);
        if (header.getInt(0) != MAGIC) {
            throw place.broken("no chunk starts there");
        }
        int version = header.getShort(VERSION_AT);
        if (version != 1 && version != 2) {
            throw new ProfileException("This JFR recording is of version " + version
                    + ", and only 1 and 2 can be read. Record it with OpenJDK 8u262 or newer.");
        }
        long size = header.getLong(SIZE_AT);
        if (size <= HEADER_BYTES || header.getLong(METADATA_AT) <= 0 || header.get(STATE_AT) != 0) {
            throw unfinished(offset);
        }
        if (size > LARGEST) {
            throw place.broken("a chunk claims to be larger than 2 GiB");
        }
        return (int) size;
    }

    private static ProfileException unfinished(long offset) {
        return new ProfileException("This is a JFR recording, but truncated: the chunk at byte " + Words.count(offset)
                + " is unfinished. Let the JVM exit, or dump the recording with jcmd, before sending it.");
    }

    private void readPools(Cursor event) {
        // Its start, its duration, the way to the one before, and why it was written.
        for (int i = 0; i < 3; i++) {
            event.number();
        }
        event.oneByte();
        for (int pools = event.count(); pools > 0; pools--) {
            Type type = types.get(event.number());
            if (type == null) {
                throw event.broken("a pool's type is not described");
            }
            for (int left = event.count(); left > 0; left--) {
                hold(type.addToPool(event) ? KEY_BYTES : 0);
            }
        }
        if (event.hasMore()) {
            throw event.broken("its pools do not fill their event");
        }
    }

    int size() {
        return size;
    }

    long startNanos() {
        return startNanos;
    }

    /** An event's duration is in the ticks of the recording's clock. */
    long nanos(long ticks) {
        return Math.round((double) ticks * 1e9 / (double) Math.max(1, ticksPerSecond));
    }

    long endNanos() {
        return endNanos;
    }

    /** Calls back with each key and value in the pool of a type. */
    void pooled(String typeName, BiConsumer<Long, Struct> each) {
        for (LongObjectCursor<Type> entry : types) {
            Type type = entry.value;
            if (type.name().equals(typeName)) {
                for (long key : type.poolKeys()) {
                    each.accept(key, new Struct(type, at(type.positionOf(key))));
                }
            }
        }
    }

    Cursor at(int position) {
        return start.at(position);
    }

    /** Calls back with the name and the fields of each event of some types. No other is looked into: some hold secrets. */
    void events(Collection<String> wanted, BiConsumer<String, Struct> each) {
        for (Cursor events = start.at(HEADER_BYTES); events.hasMore(); ) {
            Cursor event = events.event();
            long id = event.number();
            Type type = id == METADATA || id == POOLS ? null : types.get(id);
            if (type != null && wanted.contains(type.name())) {
                each.accept(type.name(), new Struct(type, event));
            }
        }
    }

    /** Accounts for memory that is kept only as long as the chunk is. */
    void hold(long bytes) {
        held += bytes;
        context.use(bytes);
    }

    @Override
    public void close() {
        context.release(held);
    }
}
