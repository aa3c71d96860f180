package dev.tripcount.run.upload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

    public Spool open() throws IOException {
        return new Spool(Files.createTempDirectory(root, "upload"), limits);
    }
}
