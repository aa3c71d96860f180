package dev.tripcount.explore.export;

import dev.tripcount.format.Compression;
import dev.tripcount.run.RunPart;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Map;

/** Names a file that was sent as a bare body, so that other tools know what it is. */
final class OriginalName {
    private static final Map<String, String> BY_FORMAT = Map.ofEntries(
            Map.entry("pprof", ".pb"),
            Map.entry("jfr", ".jfr"),
            Map.entry("callgrind", ".callgrind"),
            Map.entry("collapsed", ".folded"),
            Map.entry("lcov", ".info"),
            Map.entry("llvm-text", ".proftext"),
            Map.entry("cpuprofile", ".cpuprofile"),
            Map.entry("iprof", ".iprof"),
            Map.entry("pstats", ".prof"),
            Map.entry("perf-script", ".txt"),
            Map.entry("go-cover", ".cover"));

    /** By how the content starts, in hexadecimal. */
    private static final Map<String, String> BY_CONTENT = Map.of(
            "504b.*",
            ".zip",
            ".{514}7573746172.*",
            ".tar",
            "ff6c70726f666981.*",
            ".profdata",
            "(?:81[57]2666f|ff6c70726f66[57]2).*",
            ".profraw");

    private static final Map<Compression, String> BY_PACKING =
            Map.of(Compression.GZIP, ".gz", Compression.ZSTD, ".zst", Compression.XZ, ".xz", Compression.NONE, "");

    private OriginalName() {}

    static String of(String format, InputStream original) throws IOException {
        BufferedInputStream in = new BufferedInputStream(original);
        Compression packing = Compression.of(in);
        try (InputStream unpacked = packing.unpack(in)) {
            String start = HexFormat.of().formatHex(unpacked.readNBytes(512));
            return RunPart.UNNAMED
                    + BY_CONTENT.entrySet().stream()
                            .filter(kind -> start.matches(kind.getKey()))
                            .map(Map.Entry::getValue)
                            .findFirst()
                            .orElse(BY_FORMAT.getOrDefault(format, ".json"))
                    + BY_PACKING.get(packing);
        }
    }
}
