package dev.tripcount.support;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A real S3 server on free ports. */
public final class SeaweedFs implements AutoCloseable {

    private final Path folder = Fixtures.folder();
    private final int port = Programs.freePort();
    private final Process process;
    private final S3Client client;

    public SeaweedFs() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Programs.need("weed"),
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-filer",
                "-s3",
                "-s3.port=" + port,
                "-s3.port.iceberg=0",
                "-s3.config=s3.json",
                "-master.peers=none",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=100"));
        Stream.of(
                        "master.port",
                        "master.port.grpc",
                        "volume.port",
                        "volume.port.grpc",
                        "filer.port",
                        "filer.port.grpc",
                        "s3.port.grpc")
                .forEach(name -> command.add("-" + name + "=" + Programs.freePort()));
        Files.writeString(
                folder.resolve("s3.json"),
                Fixtures.json(
                        "{'identities': [{'name': 'test', 'credentials': [{'accessKey': 'key', 'secretKey': 'secret'}], 'actions': ['Admin']}]}"));
        process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        client = S3Client.builder()
                .region(Region.US_EAST_1)
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .forcePathStyle(true)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create("key", "secret")))
                .build();
        Awaitility.await().atMost(Duration.ofMinutes(1)).ignoreExceptions().until(() -> client.listBuckets() != null);
        settle();
    }

    /** In its first 15 s, while it waits for other volume servers, writes can stall for longer than the server allows. */
    private void settle() {
        String bucket = newBucket();
        Instant settled = Instant.now().plusSeconds(18);
        Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .until(() -> {
                    boolean late = Instant.now().isAfter(settled);
                    Stream.of("a", "b", "c", "d", "e", "f")
                            .map(key -> CompletableFuture.runAsync(() -> client.putObject(
                                    put -> put.bucket(bucket).key(key), RequestBody.fromString("first"))))
                            .toList()
                            .forEach(CompletableFuture::join);
                    return late;
                });
    }

    public int port() {
        return port;
    }

    public String newBucket() {
        String bucket = Api.fresh();
        client.createBucket(create -> create.bucket(bucket));

        return bucket;
    }

    /** @param port its own, or a relay's */
    public static String[] settings(int port, String bucket, String... more) {
        return Stream.concat(
                        Stream.of(
                                "tripcount.s3.endpoint=http://127.0.0.1:" + port,
                                "tripcount.s3.bucket=" + bucket,
                                "tripcount.s3.access-key=key",
                                "tripcount.s3.secret-key=secret"),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    public List<String> keys(String bucket) {
        return client.listObjectsV2Paginator(list -> list.bucket(bucket)).contents().stream()
                .map(S3Object::key)
                .toList();
    }

    @Override
    public void close() {
        client.close();
        process.destroyForcibly().onExit().join();
    }
}
