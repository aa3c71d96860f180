package dev.tripcount.diff.source;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the sources of a head run differ from those of a base. Each file is named as its own run's profile names it. */
public interface Edits {

    Edits UNKNOWN = new Edits() {};

    /** Null unless both runs have sources, and the head's file is among them. */
    default @Nullable LineMap between(@Nullable String baseFile, String headFile) {
        return null;
    }

    /** The paths of the files that were added or changed. */
    default List<String> changedPaths() {
        return List.of();
    }

    /** Whether a file is known to differ. Reads no source text. */
    default boolean touch(String headFile) {
        return false;
    }
}
