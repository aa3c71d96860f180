package dev.tripcount.format.llvmbinary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.format.Bytes;
import dev.tripcount.format.ReadContext;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Names by their hashes, which are the first eight bytes of their MD5. */
final class Names {
    private final Map<Long, String> byHash = new HashMap<>();
    private final ReadContext context;

    Names(ReadContext context) {
        this.context = context;
    }

    void add(long hash, String name) {
        byHash.put(hash, context.detail(name));
    }

    @Nullable
    String get(long hash) {
        return byHash.get(hash);
    }

    /** A section has a block for each object file: two sizes, then its names, perhaps packed with zlib. */
    void addSection(Bytes in, long size) {
        long end = in.position() + (long) in.fitting(size, 1);
        MessageDigest md5 = md5();
        while (in.position() < end) {
            long plain = varint(in);
            if (plain > 0) {
                long packed = varint(in);
                context.use(3 * plain);
                for (String name : (packed == 0 ? in.text(plain) : inflated(in, packed, plain)).split("\u0001", -1)) {
                    add(
                            ByteBuffer.wrap(md5.digest(name.getBytes(UTF_8)))
                                    .order(ByteOrder.LITTLE_ENDIAN)
                                    .getLong(),
                            name);
                }
                context.release(3 * plain);
            }
        }
        in.seek(end);
    }

    private static String inflated(Bytes in, long packed, long plain) {
        try (InputStream names = new InflaterInputStream(new ByteArrayInputStream(in.bytes(packed)))) {
            return new String(names.readNBytes((int) plain), UTF_8);
        } catch (IOException damaged) {
            throw in.broken("its names cannot be unpacked");
        }
    }

    private static long varint(Bytes in) {
        long value = 0;
        for (int shift = 0; shift < 28; shift += 7) {
            int next = in.u8();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw in.broken("a block of names is too long");
    }

    private static MessageDigest md5() {
        try {
            return MessageDigest.getInstance("MD5");
        } catch (NoSuchAlgorithmException absent) {
            throw new IllegalStateException(absent);
        }
    }
}
