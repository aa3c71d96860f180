package dev.tripcount.storage;

/** A write gave up waiting for another that holds one of its locks. It changed nothing. */
public final class LockTimeout extends RuntimeException {
    LockTimeout() {
        super("Another change to the same series or project has not finished, so nothing was changed.");
    }
}
