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
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * The {@code tripcount.s3} settings. Without a region or an access key, the AWS SDK looks in its usual places.
 *
 * @param endpoint of a server other than Amazon's
 */
@ConfigurationProperties(prefix = "tripcount.s3", ignoreUnknownFields = false)
record S3Settings(
        @DefaultValue("") String bucket,
        @Nullable URI endpoint,
        @Nullable String region,
        @Nullable String accessKey,
        @Nullable String secretKey,
        @DefaultValue("10s") Duration timeout) {

    S3Client client() {
        S3ClientBuilder client = S3Client.builder()
                .region(region == null ? usualRegion() : Region.of(region))
                .overrideConfiguration(calls -> calls.apiCallTimeout(timeout))
                // Not every server knows the newer checksums. Each object is sent with its MD5, which all do.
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

    /** As AWS_REGION or a profile names it. The SDK's own chain would go on to ask EC2, which takes long anywhere else. */
    private static Region usualRegion() {
        try {
            return new AwsRegionProviderChain(new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
                    .getRegion();
        } catch (SdkClientException none) {
            return Region.US_EAST_1;
        }
    }

    @Override
    public String toString() {
        return "the bucket " + bucket;
    }
}
