package dev.tripcount.explore.flame;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The state of a flame graph or a call tree, as given in its page's URL.
 *
 * @param view "callers" to start from where the work is done, and go outwards
 * @param zoom a frame's address
 */
public record FlameQuery(
        @Nullable String view,
        @Nullable String zoom,
        @Nullable String find) {
    boolean towardsCallers() {
        return "callers".equals(view);
    }

    String needle() {
        return requireNonNullElse(find, "").strip().toLowerCase(Locale.ROOT);
    }
}
