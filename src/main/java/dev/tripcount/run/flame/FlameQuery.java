package dev.tripcount.run.flame;

import static java.util.Objects.requireNonNullElse;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The state of a flame graph, which its page's address holds.
 *
 * @param view "callers" to start from where the work is done, and go outwards
 * @param zoom a box's address, as layer.node.depth
 */
public record FlameQuery(
        @Nullable String view,
        @Nullable String zoom,
        @Nullable String find) {
    boolean towardsCallers() {
        return "callers".equals(view);
    }

    String needle() {
        return requireNonNullElse(find, "").toLowerCase(Locale.ROOT);
    }

    /** Null for no zoom. */
    int @Nullable [] address() {
        return zoom == null || !zoom.matches("[01]\\.\\d{1,9}\\.\\d{1,9}")
                ? null
                : Arrays.stream(zoom.split("\\.")).mapToInt(Integer::parseInt).toArray();
    }
}
