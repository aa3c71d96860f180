package dev.tripcount.profile;

import dev.tripcount.profile.text.Words;

/** Something that cannot be done with a profile. The message names the cause and is meant for the user. */
public class ProfileException extends RuntimeException {
    private String subject = "";

    public ProfileException(String message) {
        super(message);
    }

    public ProfileException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The same refusal, saying which of several files it is about. */
    public ProfileException in(String file) {
        subject = "In " + Words.quoted(file) + ": ";
        return this;
    }

    @Override
    public String getMessage() {
        return subject + super.getMessage();
    }
}
