package dev.tripcount.run.source;

import dev.tripcount.run.Run;

/** Whose sources a tree holds: a commit's, or one run's. The other of the two is empty. */
public record SourceOwner(String project, String commit, String run) {
    public static SourceOwner ofCommit(String project, String commit) {
        return new SourceOwner(project, commit, "");
    }

    public static SourceOwner ofRun(Run run) {
        return new SourceOwner(run.project(), "", run.uploadId());
    }
}
