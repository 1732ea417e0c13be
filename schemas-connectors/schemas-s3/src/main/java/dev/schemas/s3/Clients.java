package dev.schemas.s3;

import dev.schemas.error.ValidationException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** One client for each AWS profile, made from the settings of the process that uses it. */
final class Clients {
    private static final Map<String, S3Client> BY_PROFILE = new ConcurrentHashMap<>();

    private Clients() {}

    static S3Client of(String profile) {
        return BY_PROFILE.computeIfAbsent(profile, Clients::create);
    }

    static boolean isAmazon(S3Client client) {
        return client.serviceClientConfiguration().endpointOverride().isEmpty();
    }

    private static S3Client create(String profile) {
        S3ClientBuilder builder = profile.isEmpty() ? S3Client.builder() : builder(profile);
        // Only a client that is built tells which endpoint the SDK has found in its many settings.
        try (S3Client probe = builder.build()) {
            builder.region(probe.serviceClientConfiguration().region());
            if (isAmazon(probe)) {
                return builder.crossRegionAccessEnabled(true).build();
            }
        }
        // Other stores seldom have a host name for each bucket, or Amazon's newer checksums.
        return builder.forcePathStyle(true)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .build();
    }

    /** What a profile that is named says comes before the environment, as with {@code aws --profile}. */
    private static S3ClientBuilder builder(String name) {
        Profile profile = ProfileFile.defaultProfileFile()
                .profile(name)
                .orElseThrow(() -> new ValidationException(
                        "s3://" + name + "@: there is no such profile in the AWS config and credentials files"));
        S3ClientBuilder builder = S3Client.builder()
                .overrideConfiguration(settings -> settings.defaultProfileName(name))
                .credentialsProvider(ProfileCredentialsProvider.create(name));
        profile.property("region").map(Region::of).ifPresent(builder::region);
        Optional<String> endpoint = profile.property("endpoint_url");
        endpoint.map(URI::create).ifPresent(builder::endpointOverride);
        return builder;
    }
}
