package dev.tripcount.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tripcount.format.Formats;
import dev.tripcount.format.Limits;
import dev.tripcount.format.ReadContext;
import dev.tripcount.format.Reading;
import dev.tripcount.format.nativejson.NativeWriter;
import dev.tripcount.profile.Analysis;
import dev.tripcount.profile.Profile;
import dev.tripcount.profile.Thresholds;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;

/** Profiles and files for tests. */
public final class Fixtures {
    /** A small application with libraries, sampled. */
    public static final String STACKS = """
            App.main;App.parse;java.util.regex.Pattern.match 1500
            App.main;App.parse 500
            App.main;App.rank;com.lib.sort.Heap.sift 1000
            App.main;App.rank;App.score 1000
            App.main;App.print;java.io.Writer.write 3000
            App.main;App.load 3000
            """;

    public static final Path PROFILES = Path.of("src/test/resources/profiles");

    private Fixtures() {}

    /** An empty folder under target. */
    public static Path folder() {
        return Uncheck.get(() -> Files.createTempDirectory(Files.createDirectories(Path.of("target", "scratch")), "t")
                .toAbsolutePath());
    }

    public static byte[] bytes(String name) {
        return Uncheck.get(() -> Files.readAllBytes(PROFILES.resolve(name)));
    }

    public static String gunzipped(String name) {
        return Uncheck.get(
                () -> new String(new GZIPInputStream(new ByteArrayInputStream(bytes(name))).readAllBytes(), UTF_8));
    }

    public static byte[] packed(byte[] plain, IOFunction<OutputStream, OutputStream> packer) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        Uncheck.run(() -> {
            try (OutputStream out = packer.apply(packed)) {
                out.write(plain);
            }
        });
        return packed.toByteArray();
    }

    public static ReadContext context() {
        return new ReadContext(Limits.defaults(), null);
    }

    public static Profile read(byte[] content, ReadContext context) {
        return reading(content, context).chosen();
    }

    public static Reading reading(byte[] content, ReadContext context) {
        return Uncheck.get(() -> {
            Path file = Files.write(Files.createTempFile("profile", ""), content);
            try {
                return Formats.read(file, context);
            } finally {
                Files.delete(file);
            }
        });
    }

    public static Profile read(byte[] content) {
        return read(content, context());
    }

    public static Profile read(String content) {
        return read(content.getBytes(UTF_8));
    }

    /** JSON written with single quotes, to spare tests the backslashes. */
    public static String json(String singleQuoted) {
        return singleQuoted.replace('\'', '"');
    }

    public static Profile profile(String singleQuoted) {
        return read(json(singleQuoted));
    }

    public static Analysis analysed(Profile profile) {
        return new Analysis(profile, Thresholds.DEFAULTS);
    }

    public static byte[] export(Profile profile) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        NativeWriter.write(profile, out);
        return out.toByteArray();
    }

    /** A native file of functions with these calls: names and counts in turn. */
    public static String calls(Object... namesAndCounts) {
        Map<Object, Object> functions = new LinkedHashMap<>();
        for (int i = 0; i < namesAndCounts.length; i += 2) {
            functions.put(namesAndCounts[i], Map.of("call_count", namesAndCounts[i + 1]));
        }
        return Api.JSON.writeValueAsString(new TreeMap<>(Map.of("total_samples", 1, "functions", functions)));
    }
}
