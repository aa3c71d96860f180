package dev.tripcount.format.columns;

import static dev.tripcount.profile.Counts.known;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.google.protobuf.CodedInputStream;
import dev.tripcount.profile.Tally;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ColumnWriter} wrote. */
public final class ColumnReader {
    private static final int BUFFER = 1 << 16;

    private final CodedInputStream in;

    private ColumnReader(CodedInputStream in) {
        this.in = in;
    }

    public static <T> T read(byte[] blob, IOFunction<ColumnReader, T> columns) {
        if (blob[0] != ColumnWriter.LAYOUT) {
            throw new IllegalStateException("This data was stored by a newer Tripcount, in layout " + blob[0]);
        }
        try (InputStream packed = new ZstdInputStreamNoFinalizer(
                new ByteArrayInputStream(blob, 1, blob.length - 1), RecyclingBufferPool.INSTANCE)) {
            return columns.apply(new ColumnReader(CodedInputStream.newInstance(packed, BUFFER)));
        } catch (IOException damaged) {
            throw new UncheckedIOException("A stored section is damaged", damaged);
        }
    }

    long count() throws IOException {
        return in.readUInt64() - 1;
    }

    public int size() throws IOException {
        return Math.toIntExact(count());
    }

    public long[] counts(int rows) throws IOException {
        long[] column = new long[rows];
        for (int i = 0; i < rows; i++) {
            column[i] = count();
        }
        return column;
    }

    int[] ints(int rows) throws IOException {
        return Arrays.stream(counts(rows)).mapToInt(Math::toIntExact).toArray();
    }

    int[] steps(int rows) throws IOException {
        int[] column = new int[rows];
        for (int i = 0, value = 0; i < rows; i++) {
            value += in.readSInt32();
            column[i] = value;
        }
        return column;
    }

    List<byte[]> bytes() throws IOException {
        List<byte[]> column = new ArrayList<>();
        for (int left = size(); left > 0; left--) {
            column.add(in.readByteArray());
        }
        return column;
    }

    String string() throws IOException {
        return strings(1)[0];
    }

    @Nullable
    String optionalString() throws IOException {
        return strings(1)[0];
    }

    /** An element is null where a null was written. */
    public String[] strings(int rows) throws IOException {
        String[] column = new String[rows];
        String previous = "";
        for (int i = 0; i < rows; i++) {
            int shared = size();
            if (known(shared)) {
                String rest = in.readString();
                previous = previous.substring(0, shared).concat(rest);
                column[i] = previous;
            }
        }
        return column;
    }

    public List<Tally> tallies(int rows) throws IOException {
        int[] sizes = ints(rows);
        int total = Arrays.stream(sizes).sum();
        String[] names = strings(total);
        long[] counts = counts(total);
        return groups(sizes, rows(total, i -> new Tally.Item(names[i], counts[i])), Tally::new);
    }

    static <T> List<T> rows(int size, IntFunction<T> row) {
        return IntStream.range(0, size).mapToObj(row).toList();
    }

    /** Cuts a list into runs of the given sizes. An unknown size gives null. */
    static <T, G> List<G> groups(int[] sizes, List<T> items, Function<List<T>, G> group) {
        List<G> groups = new ArrayList<>(sizes.length);
        int start = 0;
        for (int size : sizes) {
            groups.add(known(size) ? group.apply(items.subList(start, start + size)) : null);
            start += Math.max(size, 0);
        }
        return groups;
    }
}
