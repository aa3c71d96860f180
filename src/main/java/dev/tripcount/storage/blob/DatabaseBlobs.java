package dev.tripcount.storage.blob;

import java.util.Map;
import java.util.stream.Collectors;

/** The default: each row holds its own bytes. */
final class DatabaseBlobs implements BlobStore {

    @Override
    public boolean inRows() {
        return true;
    }

    @Override
    public <K> Map<K, Blob> putAll(Map<K, byte[]> contents) {
        return contents.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, it -> Blob.inRow(it.getValue())));
    }

    @Override
    public <K> Map<K, byte[]> getAll(Map<K, Blob> blobs) {
        if (blobs.values().stream().anyMatch(blob -> blob.key() != null)) {
            throw new BlobStoreDown(
                    "Another replica has put this into S3, and this one has no tripcount.s3.bucket.", null);
        }
        return blobs.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, it -> it.getValue().data()));
    }
}
