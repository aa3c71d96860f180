package dev.tripcount.project;

import java.util.Optional;

/** Says which project a run belongs to, for code that must not depend on runs. */
public interface RunOwners {
    Optional<String> projectOf(String runId);
}
