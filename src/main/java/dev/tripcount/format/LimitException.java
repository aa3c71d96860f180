package dev.tripcount.format;

import dev.tripcount.profile.ProfileException;

/** The input is past one of the {@link Limits}. */
public final class LimitException extends ProfileException {
    public LimitException(String excess, String setting) {
        super(excess + ". Send a smaller profile, or raise the limit tripcount.limits." + setting + ".");
    }
}
