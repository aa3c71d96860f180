package dev.tripcount.review;

import dev.tripcount.run.Run;
import java.util.List;

/**
 * An event published inside the write that adds or removes an acceptance or a mute.
 *
 * @param runs the runs whose findings were accepted
 */
public record SignedOff(String project, List<Run> runs) {
    public SignedOff(String project) {
        this(project, List.of());
    }
}
