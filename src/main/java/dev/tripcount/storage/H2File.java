package dev.tripcount.storage;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import javax.sql.DataSource;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * Changes H2's file by way of a copy, which takes its place in one rename. A kill at any moment leaves the old file or the
 * new one, whole.
 */
public final class H2File {
    private static final String SUFFIX = ".mv.db";
    private static final String COPY = "-copy";

    private final String url;
    private final String user;
    private final String password;
    private final Path path;

    /** Closing any handle on a file drops the process's locks on it, so this stays open for as long as the database does. */
    private @Nullable FileChannel reader;

    private H2File(String url, String user, String password) {
        this.url = url;
        this.user = user;
        this.password = password;
        this.path =
                Path.of(new JdbcTemplate(original()).queryForObject("select database_path()", String.class) + SUFFIX);
    }

    /** Empty for any other database, and for an H2 that is in memory or in another process. */
    public static Optional<H2File> of(Environment settings) {
        return Optional.of(settings.getRequiredProperty("spring.datasource.url"))
                .filter(url -> url.matches("jdbc:h2:(?!mem:|tcp:|ssl:).*"))
                .map(url -> new H2File(
                        url,
                        settings.getProperty("spring.datasource.username", ""),
                        settings.getProperty("spring.datasource.password", "")));
    }

    public Path path() {
        return path;
    }

    /** Outside the pool, which would keep a connection that SHUTDOWN has closed. */
    public DataSource original() {
        return new DriverManagerDataSource(url, user, password);
    }

    private Path copyPath() {
        return Path.of(path.toString().replaceFirst("\\.mv\\.db$", COPY + SUFFIX));
    }

    /** The caller must keep the database open, so that no other server can open it, and must see to it that nothing is written. */
    public DataSource copy() throws IOException {
        reader = reader == null ? FileChannel.open(path) : reader;
        Files.copy(
                CloseShieldInputStream.wrap(Channels.newInputStream(reader.position(0))),
                copyPath(),
                StandardCopyOption.REPLACE_EXISTING);
        String name = copyPath().toString();
        return new DriverManagerDataSource(
                "jdbc:h2:file:" + name.substring(0, name.length() - SUFFIX.length()) + url.replaceFirst("^[^;]*", ""),
                user,
                password);
    }

    /** The copy must be closed. It is slow, so it comes before requests are held back. */
    public void syncCopy() throws IOException {
        try (FileChannel copy = FileChannel.open(copyPath(), StandardOpenOption.WRITE)) {
            copy.force(true);
        }
    }

    /** Closes the database, and puts the copy in its place. */
    public void replaceWithCopy() throws IOException {
        new JdbcTemplate(original()).execute("shutdown");
        Files.move(copyPath(), path, StandardCopyOption.ATOMIC_MOVE);
        replaced();
    }

    /** Closes the database, and has H2 itself make a copy without the waste, and rename that. */
    public void compact() throws IOException {
        new JdbcTemplate(original()).execute("shutdown compact");
        replaced();
    }

    private void replaced() throws IOException {
        // So that a power cut cannot undo the rename, and with it all later commits. Windows opens no folder.
        if (File.separatorChar == '/') {
            try (FileChannel folder = FileChannel.open(requireNonNull(path.getParent()))) {
                folder.force(true);
            }
        }
        FileChannel old = reader;
        reader = null;
        // The last close frees the old file's blocks, which takes seconds for a large one.
        ForkJoinPool.commonPool().execute(() -> IOUtils.closeQuietly(old));
    }

    /** Also what a kill has left. */
    public void discardCopy() throws IOException {
        Files.deleteIfExists(copyPath());
        Files.deleteIfExists(Path.of(copyPath() + ".tempFile"));
    }
}
