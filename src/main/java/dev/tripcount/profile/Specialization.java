package dev.tripcount.profile;

/** How a one-target cache fared at an indirect call site. */
public record Specialization(long attempts, long failures, long deopts, long hits, long misses) {
    public Specialization plus(Specialization other) {
        return new Specialization(
                Counts.add(attempts, other.attempts),
                Counts.add(failures, other.failures),
                Counts.add(deopts, other.deopts),
                Counts.add(hits, other.hits),
                Counts.add(misses, other.misses));
    }
}
