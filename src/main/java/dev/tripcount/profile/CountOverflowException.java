package dev.tripcount.profile;

import dev.tripcount.profile.text.Words;

/** A sum of counts left the 64-bit range. */
public final class CountOverflowException extends ProfileException {
    public CountOverflowException() {
        this("Counts");
    }

    private CountOverflowException(String subject) {
        super(subject + " add up to more than 2^63 - 1 and would overflow."
                + " Look for a wrapped counter, or sum fewer profiles.");
    }

    static CountOverflowException at(String key) {
        return new CountOverflowException("The counts of " + Words.quoted(key));
    }
}
