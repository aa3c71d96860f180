package dev.tripcount.format;

import java.util.Collection;
import java.util.Map;
import java.util.Set;

/** The sources of the commit that a file is of, for the formats that say little without them. */
public interface SourceFiles {

    SourceFiles NONE = new SourceFiles() {
        @Override
        public Set<String> paths() {
            return Set.of();
        }

        @Override
        public Map<String, String> pathsOf(Collection<String> files) {
            return Map.of();
        }

        @Override
        public String text(String path) {
            throw new IllegalArgumentException(path);
        }
    };

    Set<String> paths();

    /** The path of each of a profile's files that has one. */
    Map<String, String> pathsOf(Collection<String> files);

    String text(String path);
}
