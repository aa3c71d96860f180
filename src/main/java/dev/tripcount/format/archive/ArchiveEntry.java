package dev.tripcount.format.archive;

import java.io.InputStream;
import org.apache.commons.io.function.IOSupplier;

/**
 * @param name as the archive gives it, which may be any text
 * @param size as the archive states it
 * @param content can be opened once, while the entry is being visited
 */
record ArchiveEntry(String name, Kind kind, long size, IOSupplier<InputStream> content) {
    enum Kind {
        FILE,
        FOLDER,
        LINK,
        OTHER
    }
}
