package dev.tripcount.run.upload;

import static java.util.Objects.requireNonNullElse;

import dev.tripcount.format.LimitException;
import dev.tripcount.format.Limits;
import dev.tripcount.format.archive.SourceLimits;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.util.unit.DataSize;

/** The {@code tripcount.limits} settings. One that is not set follows the size of the heap, or has a fixed default. */
@ConfigurationProperties(prefix = "tripcount.limits", ignoreUnknownFields = false)
public record LimitSettings(
        DataSize uploadSize,
        @Nullable DataSize unpackedSize,
        @Nullable Long entries,
        @Nullable DataSize memory,
        @Nullable Integer nameLength,
        @Nullable Integer nesting,
        int parsers,
        int queue,
        int sourceFiles,
        DataSize sourceSize,
        DataSize sourceFileSize) {

    public SourceLimits forSources() {
        return new SourceLimits(sourceFiles, sourceSize.toBytes(), sourceFileSize.toBytes());
    }

    public Limits forReading() {
        Limits usual = Limits.defaults();
        return new Limits(
                unpackedSize == null ? usual.unpackedBytes() : unpackedSize.toBytes(),
                requireNonNullElse(entries, usual.entries()),
                memory == null ? usual.memory() : memory.toBytes(),
                requireNonNullElse(nameLength, usual.nameLength()),
                requireNonNullElse(nesting, usual.nesting()));
    }

    LimitException tooLarge() {
        return new LimitException(
                "The upload is larger than " + Limits.describe(uploadSize.toBytes())
                        + "; gzip, zstd or xz may bring it under",
                "upload-size");
    }
}
