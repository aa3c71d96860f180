package dev.tripcount.run.query;

import dev.tripcount.profile.FunctionCounts;
import dev.tripcount.profile.Profile;
import org.jspecify.annotations.Nullable;

/**
 * A location, split into its function and the position inside it.
 *
 * @param function the readable name; null where the location belongs to no function, and is all position
 */
public record Place(@Nullable String function, @Nullable String functionKey, String position) {
    public static Place of(Profile profile, String location) {
        return of(profile.owner(location), location);
    }

    static Place of(@Nullable FunctionCounts owner, String location) {
        return owner == null
                ? new Place(null, null, location)
                : new Place(
                        owner.name(),
                        owner.key(),
                        location.substring(owner.key().length() + 1));
    }

    public String label() {
        return function == null ? position : function + suffix();
    }

    /** What follows the function's name. */
    public String suffix() {
        return position.isEmpty() ? "" : ":" + position;
    }

    static @Nullable Integer line(int line) {
        return line > 0 ? line : null;
    }
}
