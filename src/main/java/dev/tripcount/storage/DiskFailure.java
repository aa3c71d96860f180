package dev.tripcount.storage;

/** The data folder could not be read or written, as when its disk is full. */
public final class DiskFailure extends RuntimeException {
    public DiskFailure(Exception cause) {
        super(cause);
    }
}
