package dev.tripcount.format.sourcemap;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.sorting.IndirectSort;
import dev.tripcount.format.JsonInput;
import dev.tripcount.format.ReadContext;
import dev.tripcount.profile.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source map of version 3. A position in the generated code is a line and a column, from 0, in one number. */
public final class SourceMap {

    private static final String DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    private static final int SEGMENT_BYTES = 32;

    /** @param line from 1 */
    public record Original(String file, int line) {}

    private final List<String> sources = new ArrayList<>();
    private String root = "";
    private long[] positions = {};
    private int[] files = {};
    private int[] lines = {};

    /** Reads the object at the cursor. One that is made of sections maps nothing. */
    public SourceMap(JsonInput json, ReadContext context) {
        json.fields(field -> {
            switch (field) {
                case "sources" -> json.elements(() -> sources.add(json.isNull() ? "" : context.detail(json.string())));
                case "sourceRoot" -> root = json.isNull() ? "" : json.string();
                case "mappings" -> decode(json.string(), json, context);
                default -> json.skip();
            }
        });
        if (Arrays.stream(files).anyMatch(file -> file < 0 || file >= sources.size())) {
            throw json.broken("is a source map whose mappings name a source that it does not list");
        }
    }

    public static long position(long line, long column) {
        return line << Integer.SIZE | column;
    }

    /** Each segment is differences in Base64 VLQ: of the generated column, the source, its line and its column. */
    private void decode(String mappings, JsonInput json, ReadContext context) {
        LongArrayList generated = new LongArrayList();
        IntArrayList inFiles = new IntArrayList();
        IntArrayList atLines = new IntArrayList();
        int[] values = new int[5];
        int line = 0;
        int field = 0;
        int value = 0;
        int shift = 0;
        for (int at = 0; at <= mappings.length(); at++) {
            char character = at < mappings.length() ? mappings.charAt(at) : ';';
            int digit = DIGITS.indexOf(character);
            if (character == ',' || character == ';') {
                if (field >= 4) {
                    context.use(SEGMENT_BYTES);
                    generated.add(position(line, Math.max(0, values[0])));
                    inFiles.add(values[1]);
                    atLines.add(Symbol.plausibleLine(values[2] + 1L));
                }
                field = 0;
                line += character == ';' ? 1 : 0;
                values[0] = character == ';' ? 0 : values[0];
            } else if (digit < 0 || field == values.length) {
                throw json.broken("is not the mappings of a source map");
            } else {
                value |= (digit & 31) << shift;
                shift += 5;
                if (digit < 32) {
                    values[field++] += (value & 1) == 0 ? value >>> 1 : -(value >>> 1);
                    value = 0;
                    shift = 0;
                }
            }
        }
        int[] order = IndirectSort.mergesort(
                0, generated.size(), (one, other) -> Long.compare(generated.get(one), generated.get(other)));
        positions = Arrays.stream(order).mapToLong(generated::get).toArray();
        files = Arrays.stream(order).map(inFiles::get).toArray();
        lines = Arrays.stream(order).map(atLines::get).toArray();
    }

    public boolean isEmpty() {
        return positions.length == 0;
    }

    /** Where the first code from one position up to another came from; null if all of it was generated. */
    public @Nullable Original firstIn(long from, long to, String script) {
        int at = firstNotBefore(from);
        return at < positions.length && positions[at] < to ? original(at, script) : null;
    }

    /** Where the code at a position came from, or else the next on its line. */
    public @Nullable Original at(long line, long column, String script) {
        int before = firstNotBefore(position(line, column + 1)) - 1;
        return before >= 0 && positions[before] >= position(line, 0)
                ? original(before, script)
                : firstIn(position(line, 0), position(line + 1, 0), script);
    }

    /** Where a whole line came from; null if that is more than a few lines, as in minified code. */
    public @Nullable Original ofLine(long line, String script) {
        int first = firstNotBefore(position(line, 0));
        int last = firstNotBefore(position(line + 1, 0)) - 1;
        return first <= last && files[first] == files[last] && Math.abs((long) lines[last] - lines[first]) <= 10
                ? original(first, script)
                : null;
    }

    private int firstNotBefore(long position) {
        int low = 0;
        for (int high = positions.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (positions[middle] < position) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private Original original(int segment, String script) {
        String source = (root.isEmpty() || root.endsWith("/") ? root : root + "/") + sources.get(files[segment]);
        return new Original(
                source.matches("(?s)(?:/|[A-Za-z][\\w+.-]*:).*") ? source : beside(script, source), lines[segment]);
    }

    private static String beside(String script, String relative) {
        String path = script.substring(0, script.lastIndexOf('/') + 1) + relative.replaceFirst("^\\./", "");
        for (String longer = ""; !path.equals(longer); ) {
            longer = path;
            path = path.replaceFirst("(?<=^|/)(?!\\.\\./)[^/:]+/\\.\\./", "");
        }
        return path;
    }
}
