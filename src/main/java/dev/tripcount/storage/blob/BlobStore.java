package dev.tripcount.storage.blob;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/**
 * Keeps bytes for rows. They are put first and the row is written after, so a kill in between leaves no broken row.
 * Nothing is deleted through it: bytes go with their row, or are swept once no row names them.
 */
public interface BlobStore {

    /** The tables that have a {@link Blob}'s columns, each with its primary key. */
    Map<String, List<String>> TABLES = Map.of(
            "run_section", List.of("run_id", "name"),
            "original_chunk", List.of("sha256", "ordinal"),
            "source_object", List.of("project", "digest"));

    /** @throws BlobStoreDown if it cannot be reached */
    <K> Map<K, Blob> putAll(Map<K, byte[]> contents);

    /** @throws BlobStoreDown if it cannot be reached */
    <K> Map<K, byte[]> getAll(Map<K, Blob> blobs);

    /** Whether a {@link Blob} that it gives holds the bytes, and so takes as much memory. */
    boolean inRows();

    /** Called just before a row is written for it. */
    default Blob checked(Blob blob) {
        return blob;
    }

    default Blob put(byte[] content) {
        return requireNonNull(putAll(Map.of("", content)).get(""));
    }

    default byte[] get(Blob blob) {
        return requireNonNull(getAll(Map.of("", blob)).get(""));
    }
}
