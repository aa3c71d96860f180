package dev.tripcount.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.web.Links;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.io.function.Uncheck;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;

/** Archives of sources, and the requests that send them. */
public final class Sources {
    private Sources() {}

    /** Paths and contents in turn. A content is text or bytes; a path may be a whole entry. */
    public static byte[] tar(Object... pathsAndContents) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Uncheck.run(() -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes, UTF_8.name())) {
                tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
                for (int i = 0; i < pathsAndContents.length; i += 2) {
                    byte[] content = bytes(pathsAndContents[i + 1]);
                    TarArchiveEntry entry = pathsAndContents[i] instanceof TarArchiveEntry given
                            ? given
                            : new TarArchiveEntry((String) pathsAndContents[i], true);
                    entry.setSize(content.length);
                    tar.putArchiveEntry(entry);
                    tar.write(content);
                    tar.closeArchiveEntry();
                }
            }
        });
        return bytes.toByteArray();
    }

    public static byte[] zip(Object... pathsAndContents) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Uncheck.run(() -> {
            try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
                for (int i = 0; i < pathsAndContents.length; i += 2) {
                    zip.putNextEntry(new ZipEntry((String) pathsAndContents[i]));
                    zip.write(bytes(pathsAndContents[i + 1]));
                }
            }
        });
        return bytes.toByteArray();
    }

    private static byte[] bytes(Object content) {
        return content instanceof byte[] given ? given : content.toString().getBytes(UTF_8);
    }

    public static byte[] sample(String name) {
        return Uncheck.get(() -> new ClassPathResource("samples/" + name).getContentAsByteArray());
    }

    public static Api.Answer send(Api api, String project, String commit, byte[] archive) {
        return api.send(
                "POST",
                Links.path("/api/v1/projects/" + project + "/sources", "commit", commit),
                "application/x-www-form-urlencoded",
                archive);
    }

    public static Api.Answer send(Api api, String run, byte[] archive) {
        return api.send("POST", "/api/v1/runs/" + run + "/sources", null, archive);
    }

    /** A Callgrind file with one function in each file, whose second line costs 10. */
    public static String profileOf(String... files) {
        return "events: Ir\n"
                + IntStream.range(0, files.length)
                        .mapToObj(i -> "fl=" + files[i] + "\nfn=f" + i + "\n2 10\n")
                        .collect(Collectors.joining());
    }

    /** One field of each line of a file that has it, by line. */
    public static Map<Integer, Long> figures(Api api, String run, String path, String field) {
        Map<Integer, Long> figures = new TreeMap<>();
        JsonNode page;
        int number = 0;
        do {
            page = api.get("/runs/" + run + "/lines", "path", path, "size", 1_000, "page", number++)
                    .get("items");
            page.valueStream()
                    .filter(row -> !row.get(field).isNull())
                    .forEach(row ->
                            figures.put(row.get("line").asInt(), row.get(field).asLong()));
        } while (page.size() == 1_000);
        return figures;
    }
}
