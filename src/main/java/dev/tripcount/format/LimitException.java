package dev.tripcount.format;

import dev.tripcount.profile.ProfileException;

/** The input is past one of the {@link Limits}. */
public final class LimitException extends ProfileException {
    /** For a limit that no setting raises. */
    public LimitException(String message) {
        super(message);
    }

    public LimitException(String excess, String setting) {
        this(excess, "Send a smaller profile", setting);
    }

    public LimitException(String excess, String remedy, String setting) {
        super(excess + ". " + remedy + ", or raise the limit tripcount.limits." + setting + ".");
    }
}
