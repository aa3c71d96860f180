package dev.tripcount.review;

import dev.tripcount.run.Run;
import java.util.List;

/**
 * Published within a write that makes or undoes an acceptance or a mute.
 *
 * @param runs those whose findings were accepted
 */
public record SignedOff(String project, List<Run> runs) {
    public SignedOff(String project) {
        this(project, List.of());
    }
}
