package dev.tripcount.storage.blob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tripcount.storage.Workers;
import dev.tripcount.support.Fixtures;
import dev.tripcount.support.Listener;
import dev.tripcount.support.Listener.Reply;
import dev.tripcount.support.TestServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a server on EKS sends, to a stand-in for STS and for a bucket with Object Lock. */
@Tag("slow")
class AmazonTest {

    private static final String CREDENTIALS = """
            <AssumeRoleWithWebIdentityResponse xmlns="https://sts.amazonaws.com/doc/2011-06-15/">
            <AssumeRoleWithWebIdentityResult><Credentials><AccessKeyId>ASIAROLE</AccessKeyId>
            <SecretAccessKey>secret</SecretAccessKey><SessionToken>session</SessionToken>
            <Expiration>2999-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleWithWebIdentityResult>
            </AssumeRoleWithWebIdentityResponse>""";

    @Test
    void aServiceAccountsTokenAndRegionSignEachObjectWhichHasItsChecksum() throws IOException {
        Path token = Files.writeString(Fixtures.folder().resolve("token"), "service-account-token");
        try (Listener amazon = new Listener()) {
            amazon.answer =
                    request -> new Reply(200, request.body().contains("service-account-token") ? CREDENTIALS : "");
            // The SDK reads these where it reads AWS_REGION and the rest.
            Map<String, String> pod = Map.of(
                    "aws.region", "eu-north-1",
                    "aws.roleArn", "arn:aws:iam::1:role/tripcount",
                    "aws.webIdentityTokenFile", token.toAbsolutePath().toString(),
                    "aws.endpointUrlSts", amazon.url(),
                    "aws.disableEc2Metadata", "true");
            pod.forEach(System::setProperty);
            try (S3Blobs blobs = new S3Blobs(
                    new S3Settings("locked", URI.create(amazon.url()), null, null, null, Duration.ofSeconds(30)),
                    "own",
                    TestServer.shared().bean(Workers.class))) {
                blobs.put(new byte[] {1, 2, 3});
            } finally {
                pod.keySet().forEach(System::clearProperty);
            }

            assertThat(amazon.requests)
                    .filteredOn(request -> request.method().equals("PUT"))
                    .singleElement()
                    .satisfies(put -> {
                        assertThat(put.headers().getFirst("Authorization"))
                                .contains("Credential=ASIAROLE/", "/eu-north-1/s3/");
                        assertThat(put.headers().getFirst("Content-MD5")).isEqualTo("Uonfc331cyb83SJZevsfrA==");
                    });
        }
    }
}
