package dev.tripcount.source;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.function.UnaryOperator;

/** Sources that were uploaded. */
final class StoredTree extends SourceTree {

    private final Manifest manifest;
    private final UnaryOperator<String> load;

    /** @param load returns the text for a digest */
    StoredTree(String root, UnaryOperator<String> load) {
        this.manifest = Manifest.read(root, load);
        this.load = load;
    }

    @Override
    public Set<String> paths() {
        return manifest.files().keySet();
    }

    @Override
    public String text(String path) {
        return load.apply(digest(path));
    }

    @Override
    protected String digest(String path) {
        return requireNonNull(manifest.files().get(path)).digest();
    }

    @Override
    protected int lineCount(String path) {
        return requireNonNull(manifest.files().get(path)).lines();
    }
}
