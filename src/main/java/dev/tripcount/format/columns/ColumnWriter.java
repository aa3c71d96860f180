package dev.tripcount.format.columns;

import static dev.tripcount.profile.Counts.UNKNOWN;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import com.google.protobuf.CodedOutputStream;
import dev.tripcount.profile.Tally;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Writes one blob: a layout version, then a zstd stream of columns of varints and strings. */
public final class ColumnWriter {
    static final int LAYOUT = 1;

    private static final int LEVEL = 1;
    private static final int BUFFER = 1 << 16;

    private final CodedOutputStream out;

    private ColumnWriter(CodedOutputStream out) {
        this.out = out;
    }

    public static byte[] blob(IOConsumer<ColumnWriter> columns) {
        ByteArrayOutputStream blob = new ByteArrayOutputStream();
        blob.write(LAYOUT);
        try (OutputStream packed =
                new ZstdOutputStreamNoFinalizer(blob, RecyclingBufferPool.INSTANCE, LEVEL).setChecksum(true)) {
            CodedOutputStream out = CodedOutputStream.newInstance(packed, BUFFER);
            columns.accept(new ColumnWriter(out));
            out.flush();
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return blob.toByteArray();
    }

    /** Shifted by one, so that an unknown count is 0. */
    public void count(long count) throws IOException {
        out.writeUInt64NoTag(count + 1);
    }

    public <T> void counts(List<T> rows, ToLongFunction<T> column) throws IOException {
        for (T row : rows) {
            count(column.applyAsLong(row));
        }
    }

    public void counts(long[] column) throws IOException {
        for (long count : column) {
            count(count);
        }
    }

    void ints(int[] column) throws IOException {
        for (int value : column) {
            count(value);
        }
    }

    /** Each as its distance from the one before, which packs far better for numbers that mostly rise. */
    void steps(int[] column) throws IOException {
        int previous = 0;
        for (int value : column) {
            out.writeSInt32NoTag(value - previous);
            previous = value;
        }
    }

    /** Their number, and then each. */
    void bytes(List<byte[]> column) throws IOException {
        count(column.size());
        for (byte[] value : column) {
            out.writeByteArrayNoTag(value);
        }
    }

    void string(@Nullable String text) throws IOException {
        strings(Collections.singletonList(text), same -> same);
    }

    /** Each is how many UTF-16 units it shares with the one before (unknown for null), then the rest. */
    public <T extends @Nullable Object> void strings(List<T> rows, Function<T, @Nullable String> column)
            throws IOException {
        String previous = "";
        for (T row : rows) {
            String text = column.apply(row);
            if (text == null) {
                count(UNKNOWN);
            } else {
                int shared = sharedPrefix(previous, text);
                count(shared);
                out.writeStringNoTag(text.substring(shared));
                previous = text;
            }
        }
    }

    private static int sharedPrefix(String left, String right) {
        int most = Math.min(left.length(), right.length());
        int shared = 0;
        while (shared < most && left.charAt(shared) == right.charAt(shared)) {
            shared++;
        }
        return shared > 0 && Character.isHighSurrogate(left.charAt(shared - 1)) ? shared - 1 : shared;
    }

    <T> void tallies(List<T> rows, Function<T, Tally> column) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        counts(rows, row -> column.apply(row).items().size());
        List<Tally.Item> items = new ArrayList<>();
        rows.forEach(row -> items.addAll(column.apply(row).items()));
        strings(items, Tally.Item::key);
        counts(items, Tally.Item::count);
    }
}
