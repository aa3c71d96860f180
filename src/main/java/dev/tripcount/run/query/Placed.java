package dev.tripcount.run.query;

import org.jspecify.annotations.Nullable;

/** A row that stands at a place in the code. */
public interface Placed {
    String location();

    @Nullable
    String function();

    @Nullable
    String functionKey();

    default @Nullable Integer line() {
        return null;
    }

    default Place place() {
        String key = functionKey();
        return new Place(function(), key, key == null ? location() : location().substring(key.length() + 1));
    }
}
