package dev.tripcount.notify.delivery;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message and its delivery state, as users see it.
 *
 * @param id also sent as a webhook's webhook-id header
 * @param error of the last attempt
 */
public record Delivery(
        String id,
        String title,
        State state,
        int attempts,
        @Nullable String error,
        Instant createdAt,
        @Nullable Instant attemptedAt) {
    public enum State {
        PENDING("warn"),
        DELIVERED("good"),
        FAILED("bad"),
        /** Replaced by a later message. */
        SUPERSEDED("");

        private final String tone;

        State(String tone) {
            this.tone = tone;
        }

        /** The style in which pages show it. */
        public String tone() {
            return tone;
        }
    }
}
