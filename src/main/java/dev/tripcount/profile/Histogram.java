package dev.tripcount.profile;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** How many of a loop's entries made each number of trips. Buckets are sorted, and never overlap. */
public record Histogram(List<Bucket> buckets) {
    /** The entries that made from {@code low} to {@code high} trips, both included. */
    public record Bucket(long low, long high, long entries) {}

    /** Joins overlapping buckets, since splitting one would invent data. */
    public Histogram {
        List<Bucket> joined = new ArrayList<>(buckets.size());
        for (Bucket bucket :
                buckets.stream().sorted(Comparator.comparingLong(Bucket::low)).toList()) {
            int last = joined.size() - 1;
            if (last >= 0 && joined.get(last).high() >= bucket.low()) {
                Bucket open = joined.get(last);
                long high = Math.max(open.high(), bucket.high());
                joined.set(last, new Bucket(open.low(), high, Counts.add(open.entries(), bucket.entries())));
            } else {
                joined.add(bucket);
            }
        }
        buckets = List.copyOf(joined);
    }

    public Histogram plus(Histogram other) {
        return new Histogram(
                Stream.concat(buckets.stream(), other.buckets.stream()).toList());
    }

    public long entries() {
        return buckets.stream().mapToLong(Bucket::entries).reduce(0, Counts::add);
    }
}
