package dev.tripcount.explore.flame;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.web.Problem;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The state of a flame graph or a call tree, as given in its page's URL.
 *
 * @param view "callers" to start from where the work is done, and go outwards
 * @param zoom a frame's address
 * @param from where the window on that frame begins, as a fraction of it; {@code to} is where it ends
 */
public record FlameQuery(
        @Nullable String view,
        @Nullable String zoom,
        @Nullable String find,
        @Nullable Double from,
        @Nullable Double to) {

    public FlameQuery {
        double left = requireNonNullElse(from, 0.0);
        double right = requireNonNullElse(to, 1.0);
        if (!(left >= 0 && left < right && right <= 1)) {
            throw Problem.badRequest("The parameters from and to must lie between 0 and 1, with from the smaller.");
        }
    }

    boolean towardsCallers() {
        return "callers".equals(view);
    }

    String needle() {
        return requireNonNullElse(find, "").strip().toLowerCase(Locale.ROOT);
    }
}
