package dev.tripcount.web;

import dev.tripcount.profile.text.Words;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Checks what users send. Each check of text treats a blank value as none. */
public final class Inputs {
    private static final int LONGEST_LABEL = 255;
    private static final int LONGEST_TEXT = 2_000;

    private Inputs() {}

    public static @Nullable String label(String name, @Nullable String value) {
        if (value != null && value.strip().chars().anyMatch(Character::isISOControl)) {
            throw Problem.badRequest(name + " holds a control character, such as a line break. Remove it.");
        }
        return limited(name, value, LONGEST_LABEL);
    }

    public static @Nullable String text(String name, @Nullable String value) {
        return limited(name, value == null ? null : value.replace("\0", ""), LONGEST_TEXT);
    }

    private static @Nullable String limited(String name, @Nullable String value, int longest) {
        if (value == null || value.isBlank()) {
            return null;
        }
        if (value.length() > longest) {
            throw Problem.badRequest(name + " is longer than " + Words.count(longest, "character") + ". Shorten it.");
        }
        return value.strip();
    }

    public static int upTo(int most, String name, int value) {
        if (value < 1 || value > most) {
            throw Problem.badRequest(
                    "The parameter " + name + " must be from 1 to " + Words.count(most) + ", not " + value + ".");
        }
        return value;
    }

    /** Pages link to it, so it must not be a javascript: address. */
    public static @Nullable String webAddress(String name, @Nullable String value) {
        String address = text(name, value);
        if (address != null && !address.matches("(?i)https?://[^\\s\\p{Cc}]+")) {
            throw Problem.badRequest(name + " must be an address that starts with http:// or https://, not "
                    + Words.quoted(address) + ".");
        }
        return address;
    }

    /** ISO 8601 with an offset, a date, or seconds since 1970. */
    public static @Nullable Instant time(String name, @Nullable String value) {
        String text = label(name, value);
        if (text == null) {
            return null;
        }
        try {
            if (text.matches("\\d{1,11}")) {
                return Instant.ofEpochSecond(Long.parseLong(text));
            }
            if (text.length() == "2026-01-31".length()) {
                return LocalDate.parse(text).atStartOfDay(ZoneOffset.UTC).toInstant();
            }
            // An offset's plus sign arrives as a space when a script does not encode it.
            OffsetDateTime time = OffsetDateTime.parse(text.replace(' ', '+'));
            if (time.getYear() >= 1 && time.getYear() <= 9999) {
                return time.toInstant().truncatedTo(ChronoUnit.MICROS);
            }
        } catch (DateTimeParseException wrong) {
            throw notATime(name, text);
        }
        throw notATime(name, text);
    }

    private static Problem notATime(String name, String text) {
        return Problem.badRequest(
                name + " cannot be " + Words.quoted(text)
                        + ". Give a time such as 2026-01-31T12:00:00Z, as `git log --format=%cI` prints it, or seconds since 1970.");
    }
}
