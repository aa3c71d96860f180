package dev.tripcount.format;

import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ProxyReader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** A file to read, unpacked on the fly, whose start can be looked at to tell its format. */
public final class Source {
    private static final int HEAD_BYTES = 1 << 16;
    /** Bounds the work spent on a file that is refused anyway. */
    private static final long MOST_CHECKED = 256 * Limits.MIB;

    private static final long LARGEST_ARRAY = Integer.MAX_VALUE - 8;

    private final Path file;
    private final Compression compression;
    private final Limits limits;
    private final byte[] start;
    private final String head;
    private final List<String> jsonKeys;
    private boolean jsonEnded;
    private long unpacked;

    private Source(Path file, Limits limits) throws IOException {
        this.file = file;
        this.limits = limits;
        this.compression = Compression.of(file);
        try (InputStream in = UnpackedStream.open(file, compression, limits.unpackedBytes())) {
            this.start = in.readNBytes(HEAD_BYTES);
        }
        this.head = IOUtils.toString(decode(new ByteArrayInputStream(start), CodingErrorAction.REPLACE));
        this.jsonKeys = topLevelKeys(head);
    }

    private static List<String> topLevelKeys(String head) {
        List<String> keys = new ArrayList<>();
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), head)) {
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                    keys.add(key);
                    parser.nextToken();
                    parser.skipChildren();
                }
            }
            return keys;
        } catch (JacksonException endOfHead) {
            return keys;
        }
    }

    static Source of(Path file, Limits limits) throws IOException {
        return new Source(file, limits);
    }

    /**
     * Unpacks the file for the sake of its checksum, which comes last.
     *
     * @throws ProfileException if the packing is cut off or damaged
     */
    void checkPacking() throws IOException {
        if (compression != Compression.NONE) {
            try (InputStream in = UnpackedStream.open(file, compression, Long.MAX_VALUE)) {
                IOUtils.skip(in, Math.min(MOST_CHECKED, limits.unpackedBytes()));
            }
        }
    }

    /** The first 64 KiB, as text. */
    public String head() {
        return head;
    }

    public boolean hasBytesAt(int offset, String hex) {
        byte[] wanted = HexFormat.of().parseHex(hex);
        int end = offset + wanted.length;
        return end <= start.length && Arrays.equals(start, offset, end, wanted, 0, wanted.length);
    }

    /** The top-level keys within the head, if the file starts as a JSON object. */
    public List<String> jsonKeys() {
        return jsonKeys;
    }

    /** The first 64 KiB. */
    public byte[] start() {
        return start.clone();
    }

    /** Whether the file may go on past its head. */
    public boolean continues() {
        return start.length == HEAD_BYTES;
    }

    /** @param format what to call the file in an error, such as "an LCOV tracefile" */
    public Lines lines(String format, ReadContext context) throws IOException {
        return lines(format, context, Lines::startsWithHash);
    }

    /** For a format in which not every line that starts with # is a comment. */
    public Lines lines(String format, ReadContext context, Predicate<String> comment) throws IOException {
        return new Lines(decode(bytes(), CodingErrorAction.REPLACE), format, context, comment);
    }

    public InputStream bytes() throws IOException {
        return new ProxyInputStream(UnpackedStream.open(file, compression, limits.unpackedBytes())) {
            private long offset;

            @Override
            protected void afterRead(int count) {
                offset += Math.max(count, 0);
                unpacked = Math.max(unpacked, offset);
            }
        };
    }

    /** For a format that cannot be read in one pass. It is measured first, so that one that is too large takes no memory. */
    public Bytes whole(String format, ReadContext context) throws IOException {
        long size;
        try (InputStream in = bytes()) {
            size = IOUtils.skip(in, Math.min(limits.memory(), LARGEST_ARRAY) + 1);
        }
        context.use(size > LARGEST_ARRAY ? limits.memory() + 1 : size);
        try (InputStream in = bytes()) {
            return new Bytes(IOUtils.toByteArray(in, (int) size), format);
        }
    }

    /** All of it. Its length counts as used. */
    public String text(String format, ReadContext context) throws IOException {
        Bytes all = whole(format, context);
        return all.text(all.remaining()).replaceFirst("^\uFEFF", "");
    }

    /** The most that one pass has unpacked so far. */
    long unpacked() {
        return unpacked;
    }

    public <T> T json(Function<JsonInput, T> reader) throws IOException {
        try (JsonInput json = json()) {
            return reader.apply(json);
        }
    }

    public JsonInput json() throws IOException {
        return new JsonInput(
                new ProxyReader(decode(bytes(), CodingErrorAction.REPORT)) {
                    @Override
                    protected void afterRead(int count) {
                        jsonEnded = count < 0;
                    }
                },
                limits);
    }

    /** Whether the JSON parser has asked for more than there is. */
    boolean jsonEnded() {
        return jsonEnded;
    }

    /** UTF-8, unless a byte order mark says otherwise. */
    public static Reader decode(InputStream bytes, CodingErrorAction onBadBytes) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset = Charset.forName(requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
        return new InputStreamReader(in, charset.newDecoder().onMalformedInput(onBadBytes));
    }
}
