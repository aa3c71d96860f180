package dev.tripcount.storage.blob;

import dev.tripcount.storage.Ids;
import dev.tripcount.storage.Workers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.utils.Md5Utils;

/** Puts each blob into an object of its own, which is never changed. It still reads rows that hold their own bytes. */
final class S3Blobs implements BlobStore, AutoCloseable {

    private static final Logger LOG = LoggerFactory.getLogger(S3Blobs.class);

    /** An object that has no row by then never gets one, so it is safe to sweep. */
    static final Duration ROW_DEADLINE = Duration.ofMinutes(30);

    private static final int AT_ONCE = 8;

    private final S3Client client;
    private final String bucket;
    private final String prefix;
    private final Workers workers;

    /** @param prefix this database's own, so that it never sweeps the objects of another in the same bucket */
    S3Blobs(S3Settings settings, String prefix, Workers workers) {
        this.client = settings.client();
        this.bucket = settings.bucket();
        this.prefix = prefix + "/";
        this.workers = workers;
    }

    @Override
    public <K> Map<K, Blob> putAll(Map<K, byte[]> contents) {
        return sideBySide(contents, content -> {
            String key = prefix + Ids.next() + "-" + Instant.now().getEpochSecond();
            // A bucket with Object Lock refuses an object that has no checksum.
            call(() -> client.putObject(
                    put -> put.bucket(bucket).key(key).contentMD5(Md5Utils.md5AsBase64(content)),
                    RequestBody.fromBytes(content)));
            return Blob.at(key);
        });
    }

    @Override
    public <K> Map<K, byte[]> getAll(Map<K, Blob> blobs) {
        return sideBySide(
                blobs,
                blob -> blob.key() == null
                        ? blob.data()
                        : call(() -> client.getObjectAsBytes(
                                        get -> get.bucket(bucket).key(blob.key()))
                                .asByteArrayUnsafe()));
    }

    @Override
    public boolean inRows() {
        return false;
    }

    @Override
    public Blob checked(Blob blob) {
        if (blob.key() != null && madeAt(blob.key()).plus(ROW_DEADLINE).isBefore(Instant.now())) {
            throw new BlobStoreDown("The server stood still for too long while it stored this.", null);
        }
        return blob;
    }

    static Instant madeAt(String key) {
        return Instant.ofEpochSecond(Long.parseLong(key.substring(key.lastIndexOf('-') + 1)));
    }

    /** Hands on the keys of all the objects that this database has made, a page at a time. */
    void list(Consumer<List<String>> page) {
        call(() -> {
            client.listObjectsV2Paginator(list -> list.bucket(bucket).prefix(prefix))
                    .forEach(found -> page.accept(found.contents().stream()
                            .map(S3Object::key)
                            .filter(key -> key.matches(".*/\\p{XDigit}{20}-\\d{1,12}"))
                            .toList()));
            return true;
        });
    }

    void delete(List<String> keys) {
        sideBySide(
                keys.stream().collect(Collectors.toMap(key -> key, key -> key)),
                key -> call(() ->
                        client.deleteObject(delete -> delete.bucket(bucket).key(key))));
    }

    private <K, V, R> Map<K, R> sideBySide(Map<K, V> values, Function<V, R> request) {
        Queue<Map.Entry<K, V>> waiting = new ConcurrentLinkedQueue<>(values.entrySet());
        Map<K, R> results = new ConcurrentHashMap<>();
        Supplier<Boolean> work = () -> {
            for (Map.Entry<K, V> next = waiting.poll(); next != null; next = waiting.poll()) {
                results.put(next.getKey(), request.apply(next.getValue()));
            }
            return true;
        };
        // Even after a failure all must end, so that nothing is still being written once the request has been refused.
        Workers.await(CompletableFuture.allOf(Stream.generate(() -> workers.start(work))
                        .limit(Math.min(AT_ONCE, values.size()))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> true));
        return results;
    }

    private <T> T call(Supplier<T> request) {
        try {
            return request.get();
        } catch (SdkException failure) {
            LOG.warn("S3 failed, with the bucket {}: {}", bucket, failure.getMessage());
            throw new BlobStoreDown("The server cannot use its S3 bucket. Its log has the cause.", failure);
        }
    }

    @Override
    public void close() {
        client.close();
    }
}
