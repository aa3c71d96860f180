package dev.tripcount.profile;

import static dev.tripcount.profile.Counts.known;

import dev.tripcount.profile.text.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One function's counters as a compiler laid them out, kept whole so that they can be handed back to it.
 *
 * @param key its name and its hash
 * @param name with its file prefix, if it has one
 * @param hash of the function's control flow, unsigned; counters add up only under the same hash
 * @param values for each kind of profiled value, in order, a tally for each site
 */
public record CounterRecord(
        String key, String name, long hash, long[] counters, List<List<Tally>> values, BitSet bitmap, int bitmapBytes)
        implements Keyed<CounterRecord> {

    /** The kind of value that is an indirect call's target. The others are sizes of memory operations, and vtables. */
    public static final int TARGETS = 0;

    public static final int KINDS = 3;

    public CounterRecord(
            String name, long hash, long[] counters, List<List<Tally>> values, BitSet bitmap, int bitmapBytes) {
        this(name + "\n" + Long.toUnsignedString(hash), name, hash, counters, values, bitmap, bitmapBytes);
    }

    @Override
    public CounterRecord plus(CounterRecord other) {
        if (counters.length != other.counters.length
                || bitmapBytes != other.bitmapBytes
                || !values.stream()
                        .map(List::size)
                        .toList()
                        .equals(other.values.stream().map(List::size).toList())) {
            throw new ProfileException(
                    "Two records of " + Words.quoted(name) + " have the same hash but different numbers of counters"
                            + " or value sites, so they do not add up. Use profiles from builds with the same flags.");
        }
        long[] sums = new long[counters.length];
        Arrays.setAll(sums, i -> Counts.add(counters[i], other.counters[i]));
        List<List<Tally>> summedValues = IntStream.range(0, KINDS)
                .mapToObj(kind -> IntStream.range(0, values.get(kind).size())
                        .mapToObj(site -> values.get(kind)
                                .get(site)
                                .plus(other.values.get(kind).get(site)))
                        .toList())
                .toList();
        BitSet either = (BitSet) bitmap.clone();
        either.or(other.bitmap);
        return new CounterRecord(name, hash, sums, summedValues, either, bitmapBytes);
    }

    /** Whether no count was left out. */
    public boolean whole() {
        return Arrays.stream(counters).allMatch(Counts::known)
                && values.stream().flatMap(List::stream).allMatch(site -> known(site.total()));
    }
}
