package dev.tripcount.run.upload;

import dev.tripcount.format.SourceFiles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives an upload the sources that were sent before it. */
public interface CommitSources {

    /** Names a commit's sources as a whole. Empty if it has none. */
    Optional<String> version(String project, @Nullable String commit);

    /** Nothing is loaded until it is asked for. */
    SourceFiles files(String project, String version);
}
