package dev.tripcount.storage.blob;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * The {@code tripcount.s3} settings. Without an access key, the AWS SDK looks in its usual places.
 *
 * @param endpoint of a server other than Amazon's
 */
@ConfigurationProperties(prefix = "tripcount.s3", ignoreUnknownFields = false)
record S3Settings(
        @DefaultValue("") String bucket,
        @Nullable URI endpoint,
        @DefaultValue("us-east-1") String region,
        @Nullable String accessKey,
        @Nullable String secretKey,
        @DefaultValue("10s") Duration timeout) {

    S3Client client() {
        S3ClientBuilder client = S3Client.builder()
                .region(Region.of(region))
                .overrideConfiguration(calls -> calls.apiCallTimeout(timeout))
                // Not every server knows the newer checksums, and every blob is checked by zstd or by its digest.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
        if (endpoint != null) {
            client.endpointOverride(endpoint).forcePathStyle(true);
        }
        if (accessKey != null && secretKey != null) {
            client.credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create(accessKey, secretKey)));
        }
        return client.build();
    }

    @Override
    public String toString() {
        return "the bucket " + bucket;
    }
}
