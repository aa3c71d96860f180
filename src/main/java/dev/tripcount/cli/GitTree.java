package dev.tripcount.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.tripcount.format.Source;
import dev.tripcount.source.SourceTree;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.springframework.util.function.SingletonSupplier;

/** The files of a commit, or of a working tree. Each is read when it is asked for. */
final class GitTree extends SourceTree {

    private static final String EDITED = "edited";

    private final Git git;
    private final Map<String, String> blobs = new HashMap<>();
    private final Supplier<Process> reader;

    GitTree(Git git, String commit) {
        this.git = git;
        this.reader = SingletonSupplier.of(() -> Programs.start(git.command("cat-file", "--batch=%(objectsize)")));
        git.entries(commit).stream().filter(Git.Entry::isFile).forEach(entry -> blobs.put(entry.path(), entry.id()));
    }

    static GitTree working(Git git) {
        GitTree tree = new GitTree(git, "HEAD");
        for (Git.Edit edit : git.edits()) {
            tree.blobs.compute(
                    edit.path(),
                    (path, committed) ->
                            Files.isRegularFile(git.root().resolve(path), LinkOption.NOFOLLOW_LINKS) ? EDITED : null);
        }
        return tree;
    }

    @Override
    public Set<String> paths() {
        return blobs.keySet();
    }

    @Override
    protected String digest(String path) {
        return requireNonNull(blobs.get(path));
    }

    @Override
    protected int lineCount(String path) {
        return (int) text(path).lines().count();
    }

    @Override
    public String text(String path) {
        return Uncheck.get(() -> IOUtils.toString(Source.decode(
                new ByteArrayInputStream(
                        digest(path).equals(EDITED)
                                ? Files.readAllBytes(git.root().resolve(path))
                                : blob(digest(path))),
                CodingErrorAction.REPLACE)));
    }

    /** The answer is a line with the size, the content, and a line break. */
    private synchronized byte[] blob(String id) throws IOException {
        Process process = reader.get();
        process.getOutputStream().write((id + "\n").getBytes(US_ASCII));
        process.getOutputStream().flush();
        DataInputStream in = new DataInputStream(process.getInputStream());
        StringBuilder size = new StringBuilder();
        for (byte next = in.readByte(); next != '\n'; next = in.readByte()) {
            size.append((char) next);
        }
        if (!size.toString().matches("\\d+")) {
            throw new Refusal("git cannot read the object " + id + ".");
        }
        byte[] content = in.readNBytes(Integer.parseInt(size.toString()));
        in.readByte();
        return content;
    }
}
