package dev.tripcount.source;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.springframework.util.function.SingletonSupplier;

/** Sources that were uploaded. */
final class StoredTree extends SourceTree {

    /** Most uploads never ask for it. */
    private final Supplier<Manifest> manifest;

    private final UnaryOperator<String> load;

    /** @param load returns the text for a digest */
    StoredTree(String root, UnaryOperator<String> load) {
        this.manifest = SingletonSupplier.of(() -> Manifest.read(root, load));
        this.load = load;
    }

    @Override
    public Set<String> paths() {
        return manifest.get().files().keySet();
    }

    @Override
    public String text(String path) {
        return load.apply(digest(path));
    }

    @Override
    protected String digest(String path) {
        return requireNonNull(manifest.get().files().get(path)).digest();
    }

    @Override
    protected int lineCount(String path) {
        return requireNonNull(manifest.get().files().get(path)).lines();
    }
}
