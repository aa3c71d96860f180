package dev.tripcount.notify.outbound;

import java.time.Duration;

/** A failed outbound request. The message is for users, and contains no secret. */
public final class SendFailure extends Exception {
    private final boolean permanent;
    private final Duration pause;

    private SendFailure(String message, boolean permanent, Duration pause) {
        super(message);
        this.permanent = permanent;
        this.pause = pause;
    }

    public static SendFailure permanent(String message) {
        return new SendFailure(message, true, Duration.ZERO);
    }

    /** @param pause how long the destination should get no requests at all */
    public static SendFailure temporary(String message, Duration pause) {
        return new SendFailure(message, false, pause);
    }

    public boolean isPermanent() {
        return permanent;
    }

    public Duration pause() {
        return pause;
    }
}
