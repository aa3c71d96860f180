package dev.tripcount.profile;

/** An entry at a place in the code. Its key is a location: by habit, a function's key, a colon and a position. */
public interface Site<T extends Site<T>> extends Keyed<T> {
    String location();

    /** How often it ran, which orders lists. */
    long weight();

    /** The source line, where the location does not hold it; else 0. */
    int line();

    @Override
    default String key() {
        return location();
    }
}
