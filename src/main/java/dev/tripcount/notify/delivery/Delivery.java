package dev.tripcount.notify.delivery;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A message and what has become of it, as users see it.
 *
 * @param id also a webhook's header webhook-id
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
        /** A later message has made it pointless. */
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
