package dev.tripcount.project;

/** What a caller may do in a project. Each includes those before it. */
public enum Permission {
    /** Any caller who is signed in has this, even outside their projects. */
    ENTER,
    /** A run's summary, its check and its commit's verdict. */
    READ_VERDICTS,
    /** All that is worked out from runs. Anyone has this in a public project. */
    READ_RUNS,
    /** Sources, originals and settings too. */
    READ,
    UPLOAD,
    /** Accept, mute, merge, delete runs, and change settings and tokens. */
    MAINTAIN,
    ADMINISTER;

    public boolean includes(Permission other) {
        return compareTo(other) >= 0;
    }
}
