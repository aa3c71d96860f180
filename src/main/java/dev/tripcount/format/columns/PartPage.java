package dev.tripcount.format.columns;

/**
 * The rows of some parts of a table, in columns.
 *
 * @param partEnds for each part, the row after its last
 */
public record PartPage(int[] partEnds, int[] keys, long[] counts, long[] costs) {

    public static PartPage unpack(byte[] blob) {
        return ColumnReader.read(blob, in -> {
            int[] ends = in.steps(in.size());
            int rows = ends[ends.length - 1];
            return new PartPage(ends, in.steps(rows), in.counts(rows), in.counts(rows));
        });
    }

    public int start(int part) {
        return part == 0 ? 0 : partEnds[part - 1];
    }
}
