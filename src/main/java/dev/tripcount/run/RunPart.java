package dev.tripcount.run;

import jakarta.persistence.Embeddable;

/** One file that was sent for a run. */
@Embeddable
public record RunPart(String name, long size, String sha256) {
    /** The name of a file that came as a raw body. */
    public static final String UNNAMED = "profile";
}
