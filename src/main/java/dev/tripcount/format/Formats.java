package dev.tripcount.format;

import dev.tripcount.format.nativejson.NativeFormat;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.ProfileException;
import dev.tripcount.profile.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;

/** The formats that can be read, in the order in which they are tried. */
public final class Formats {
    private static final List<ProfileFormat> ALL = List.of(new NativeFormat());

    private Formats() {}

    public static List<ProfileFormat> all() {
        return ALL;
    }

    public static ProfileFormat byId(String id) {
        return ALL.stream().filter(format -> format.id().equals(id)).findFirst().orElseThrow();
    }

    /**
     * Reads a file of any format, compressed or not.
     *
     * @throws ProfileException if it is no profile, is broken, or is past a limit
     */
    public static Profile read(Path file, Reading reading) throws IOException {
        try {
            Source source = Source.of(file, reading.limits());
            return recognise(source).read(source, reading);
        } catch (JacksonException broken) {
            throw JsonInput.explain(broken);
        }
    }

    private static ProfileFormat recognise(Source source) {
        if (source.head().isBlank()) {
            throw new ProfileException("The file is empty. Check that the profiler wrote it, and that curl has an @"
                    + " before its name: --data-binary @FILE.");
        }
        Lookalikes.refuse(source);
        return ALL.stream()
                .filter(format -> format.recognises(source))
                .findFirst()
                .orElseThrow(() -> unrecognised(source));
    }

    private static ProfileException unrecognised(Source source) {
        String start = source.head().strip().lines().findFirst().orElse("").replaceAll("\\p{C}", "?");
        String found = source.jsonKeys().isEmpty()
                ? "It starts with " + Words.quoted(Words.shortened(start, 60))
                : "It is JSON with the keys " + Words.quoted(String.join(", ", source.jsonKeys()));
        return new UnknownFormatException("The file is not in a recognised profile format. " + found
                + ". These formats can be read, plain or packed with gzip, zstd or xz: "
                + ALL.stream().map(ProfileFormat::title).collect(Collectors.joining(", ")) + ".");
    }
}
