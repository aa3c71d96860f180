package dev.tripcount.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.tripcount.profile.text.Words;
import dev.tripcount.storage.Sha256;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;

/**
 * A clone in which commits are built, so that the user's checkout is only ever read.
 * It has the same path each time, since a path's length or hash can change a count.
 */
final class Workshop implements Closeable {

    private final Git original;
    private final Git clone;
    private final Path home;
    private final FileChannel lock;
    private final List<Path> copied;

    /** @param wanted ignored paths that the builds need */
    Workshop(Git original, List<Path> wanted) throws IOException {
        this.original = original;
        this.copied = Stream.concat(
                        original.ignored().filter(path -> path.endsWith("node_modules")),
                        wanted.stream().map(this::inCheckout))
                .distinct()
                .toList();
        Path caches = Path.of(Objects.requireNonNullElse(
                System.getenv("XDG_CACHE_HOME"), System.getProperty("user.home") + "/.cache"));
        this.home = Files.createDirectories(caches.resolve("tripcount/checkouts")
                        .resolve(Sha256.of(original.root().toString()).substring(0, 16)))
                .toRealPath();
        this.clone = new Git(home.resolve("build")
                .resolve(Objects.requireNonNullElse(original.root().getFileName(), Path.of("root"))));
        this.lock = FileChannel.open(home.resolve("lock"), CREATE, WRITE);
        if (lock.tryLock() == null) {
            Terminal.say("Waiting for another tripcount that works on this repository...");
            lock.lock();
        }
        delete(home.resolve("build"));
        copyRepository(original, clone);
    }

    private Path inCheckout(Path given) {
        Path path = given.toAbsolutePath().normalize();
        if (!path.startsWith(original.root()) || path.equals(original.root()) || !Files.exists(path)) {
            throw new Refusal("--copy takes a file or folder of this checkout, which " + Words.quoted(given.toString())
                    + " is not.");
        }
        return original.root().relativize(path);
    }

    private static void copyRepository(Git from, Git to) {
        from.run("clone", "--quiet", "--shared", "--no-checkout", ".", to.root().toString());
    }

    /** For what is kept of this repository. */
    Path home() {
        return home;
    }

    Path original() {
        return original.root();
    }

    Git git() {
        return clone;
    }

    /** Leaves nothing of an earlier build. */
    void checkOut(String commit) throws IOException {
        checkOut(original, clone, commit, copied);
        for (Path path : copied) {
            if (!Files.exists(clone.root().resolve(path), NOFOLLOW_LINKS)) {
                copy(original.root().resolve(path), clone.root().resolve(path));
            }
        }
    }

    private static void checkOut(Git from, Git to, String commit, List<Path> kept) throws IOException {
        to.run("checkout", "--quiet", "--force", "--detach", "--no-recurse-submodules", commit);
        List<String> clean = new ArrayList<>(List.of("clean", "-ffdxq"));
        kept.forEach(path -> clean.add("--exclude=/" + path.toString().replace('\\', '/')));
        to.run(clean.toArray(String[]::new));
        for (Git.Entry entry : to.entries(commit)) {
            Git submodule = new Git(from.root().resolve(entry.path()));
            if (entry.isSubmodule() && Files.exists(submodule.root().resolve(".git"))) {
                Git its = new Git(to.root().resolve(entry.path()));
                delete(its.root());
                copyRepository(submodule, its);
                checkOut(submodule, its, entry.id(), List.of());
            }
        }
    }

    /** The same for the user's working tree, with its edits and new files. */
    void copyWorkingTree() throws IOException {
        checkOut(original.commit("HEAD"));
        for (Git.Edit edit : original.edits()) {
            Path from = original.root().resolve(edit.path());
            Path to = clone.root().resolve(edit.path());
            if (copied.stream().noneMatch(Path.of(edit.path())::startsWith)) {
                delete(to);
                if (Files.exists(from, NOFOLLOW_LINKS)) {
                    copy(from, to);
                }
            }
        }
    }

    /** Links stay links, so that one into a workspace's packages leads to the clone's. */
    private static void copy(Path from, Path to) throws IOException {
        PathUtils.createParentDirectories(to);
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.filter(path -> !path.endsWith(".git") || Files.isDirectory(path))
                    .toList()) {
                Files.copy(path, to.resolve(from.relativize(path)), NOFOLLOW_LINKS, COPY_ATTRIBUTES);
            }
        }
    }

    static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
            FileUtils.deleteDirectory(path.toFile());
        } else if (Files.exists(path, NOFOLLOW_LINKS)) {
            Files.delete(path);
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            delete(home.resolve("build"));
        }
    }
}
