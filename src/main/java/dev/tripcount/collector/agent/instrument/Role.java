package dev.tripcount.collector.agent.instrument;

/** What a class with full probes is to the project. */
public enum Role {
    PROJECT,
    /** It has tests, or their fixtures. Its own work stays out, and its lines are charged for the libraries they call. */
    TEST,
    /** Other code of the tests. It never shows: the libraries that it calls are charged to the test's line. */
    HELPER
}
