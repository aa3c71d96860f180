package dev.tripcount.source;

import dev.tripcount.format.SourceFiles;
import dev.tripcount.profile.location.PathMatcher;
import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** The text files of one commit, wherever they are kept. */
public abstract class SourceTree implements SourceFiles {

    private final Supplier<PathMatcher> matcher = SingletonSupplier.of(() -> new PathMatcher(paths()));

    /** Equal for two files with the same text, in trees of one kind. */
    protected abstract String digest(String path);

    protected abstract int lineCount(String path);

    @Override
    public Map<String, String> pathsOf(Collection<String> files) {
        return matcher.get().pathsOf(files);
    }

    /** @param files all the files that a profile names */
    public MatchedSources match(Collection<String> files) {
        return new MatchedSources(this, matcher.get().match(files));
    }
}
