package dev.tripcount.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.storage.Sha256;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/** The least that any importer must do with a file: hash it, unpack it and tokenise it. */
public final class Floor {
    private Floor() {}

    public static InputStream unpacked(Path file) throws IOException {
        return Source.of(file, Limits.defaults()).bytes();
    }

    /** @return the number of tokens */
    public static long read(Path file, String format) throws IOException {
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), Sha256.digest())) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        Source source = Source.of(file, Limits.defaults());
        try (InputStream in = source.bytes()) {
            if (format.equals("pprof") || format.equals("jfr")) {
                return varints(in);
            }
            return source.jsonKeys().isEmpty()
                    ? new BufferedReader(new InputStreamReader(in, UTF_8))
                            .lines()
                            .count()
                    : jsonTokens(in);
        }
    }

    /** A varint ends at each byte whose high bit is clear. */
    private static long varints(InputStream in) throws IOException {
        long varints = 0;
        for (byte next : in.readAllBytes()) {
            varints += next >= 0 ? 1 : 0;
        }
        return varints;
    }

    private static long jsonTokens(InputStream in) {
        long tokens = 0;
        JsonFactory factory = JsonFactory.builder()
                .disable(TokenStreamFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .build();
        try (JsonParser parser = factory.createParser(ObjectReadContext.empty(), new InputStreamReader(in, UTF_8))) {
            while (parser.nextToken() != null) {
                tokens++;
            }
        }
        return tokens;
    }
}
