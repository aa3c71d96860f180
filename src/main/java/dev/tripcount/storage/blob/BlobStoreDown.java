package dev.tripcount.storage.blob;

import org.jspecify.annotations.Nullable;

public final class BlobStoreDown extends RuntimeException {
    BlobStoreDown(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
