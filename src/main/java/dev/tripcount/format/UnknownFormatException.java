package dev.tripcount.format;

import dev.tripcount.profile.ProfileException;

/** The file is not in a format that can be read, as opposed to a broken file of such a format. */
public final class UnknownFormatException extends ProfileException {
    public UnknownFormatException(String message) {
        super(message);
    }
}
