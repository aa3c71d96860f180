package dev.tripcount.format.columns;

import dev.tripcount.profile.FunctionCounts;
import java.util.List;

/**
 * What the rows of a table of {@link Parts} are about, in columns. Stored data pins this layout.
 *
 * @param names the functions, of which only the keys and symbols count
 * @param functions positions in the names
 * @param targets for a call, the callee's position in the names; for a frame, its parent's key
 */
public record PartKeys(List<FunctionCounts> names, int[] kinds, int[] functions, int[] lines, int[] targets) {
    private static final List<PartWriter.Kind> KINDS = List.of(PartWriter.Kind.values());

    public PartWriter.Kind kind(int key) {
        return KINDS.get(kinds[key]);
    }

    byte[] pack() {
        return ColumnWriter.blob(out -> {
            out.count(names.size());
            out.strings(names, FunctionCounts::key);
            ProfileCodec.writeFunctions(out, names);
            out.count(kinds.length);
            out.ints(kinds);
            out.ints(functions);
            out.ints(lines);
            out.steps(targets);
        });
    }

    public static PartKeys unpack(byte[] blob) {
        return ColumnReader.read(blob, in -> {
            List<FunctionCounts> names = ProfileCodec.readFunctions(in, in.strings(in.size()));
            int size = in.size();
            return new PartKeys(names, in.ints(size), in.ints(size), in.ints(size), in.steps(size));
        });
    }
}
