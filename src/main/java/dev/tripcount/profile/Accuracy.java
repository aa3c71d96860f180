package dev.tripcount.profile;

/** How far a profile's weights can be trusted to repeat. */
public enum Accuracy {
    /** Counted: the same work gives the same number. */
    EXACT,
    /** Drawn at random, so they carry counting noise. */
    SAMPLED,
    /** Timed or estimated, with noise that only their history shows. */
    MEASURED
}
