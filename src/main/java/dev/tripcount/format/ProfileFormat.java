package dev.tripcount.format;

import dev.tripcount.profile.Section;
import java.io.IOException;

/** A kind of file that holds a profile. */
public interface ProfileFormat {
    /** The name by which the API and the database know it. */
    String id();

    /** The name by which people know it. */
    String title();

    /** Whether a file sets out to be of this format, however broken it is further on. */
    boolean recognises(Source source);

    /** @throws ProfileException where the file is broken, naming the place */
    Reading read(Source source, ReadContext context) throws IOException;

    /** Whether the commit's sources change what is read, so that a run is read again when they come. */
    default boolean readsSources() {
        return false;
    }

    /** Why a profile of this format has nothing in a section, and how to collect it. */
    String whyAbsent(Section section);
}
