package dev.tripcount.source;

import dev.tripcount.run.Run;

/** The owner of a source tree: a commit or one run. The other of the two fields is empty. */
public record SourceOwner(String project, String commit, String run) {
    public static SourceOwner ofCommit(String project, String commit) {
        return new SourceOwner(project, commit, "");
    }

    public static SourceOwner ofRun(Run run) {
        return new SourceOwner(run.project(), "", run.uploadId());
    }
}
