package dev.tripcount.run.upload;

import dev.tripcount.storage.DiskFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOFunction;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;

/** Hands out the folders in which uploads wait on disk while they are read. */
@Component
// H2's lock comes first, so that a second server started on the same folder by mistake clears nothing.
@DependsOnDatabaseInitialization
public class Spools {
    private final Path root;
    private final LimitSettings limits;

    Spools(@Value("${tripcount.data-dir}") String dataFolder, LimitSettings limits) throws IOException {
        this.root = Path.of(dataFolder, "uploads");
        this.limits = limits;
        FileSystemUtils.deleteRecursively(root);
        Files.createDirectories(root);
    }

    /** Readers turn a fault in a file into a message, so whatever input or output still fails here is the disk's. */
    public <T> T use(IOFunction<Spool, T> work) {
        try (Spool spool = new Spool(Files.createTempDirectory(root, "upload"), limits)) {
            return work.apply(spool);
        } catch (IOException | UncheckedIOException failure) {
            throw new DiskFailure(failure);
        }
    }
}
