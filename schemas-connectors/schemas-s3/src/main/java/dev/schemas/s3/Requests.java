package dev.schemas.s3;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Makes requests, which the SDK retries, and says what their failures mean. */
final class Requests {
    private static final int AT_ONCE = 16;

    interface Request<T> {
        T send(S3Client s3);
    }

    interface Step<T> {
        void run(T item) throws IOException;
    }

    private Requests() {}

    static <T> T make(Key key, Request<T> request) throws IOException {
        try {
            return request.send(Clients.of(key.profile()));
        } catch (NoSuchKeyException e) {
            throw new NoSuchFileException(key.toString());
        } catch (S3Exception e) {
            throw new IOException(refusal(key, e), e);
        } catch (SdkException | UncheckedIOException e) {
            throw new IOException("S3: " + e.getMessage(), e);
        }
    }

    private static String refusal(Key key, S3Exception e) {
        String code = e.awsErrorDetails() == null ? null : e.awsErrorDetails().errorCode();
        if ("NoSuchBucket".equals(code)) {
            return "there is no bucket " + key.bucket() + "; check its name and the endpoint";
        }
        String answer = "S3 answered with status " + e.statusCode();
        return (code == null
                        ? answer
                        : answer + ", " + code + ": " + e.awsErrorDetails().errorMessage())
                + (e.statusCode() == 403
                        ? "; check the credentials and what they may do. Without the right to list the bucket, a"
                                + " missing key is refused in the same way"
                        : "");
    }

    /** The SDK reports a wrong checksum or an interrupt from inside the stream, unchecked. */
    static InputStream checked(InputStream body) {
        return new FilterInputStream(body) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                try {
                    return in.read(into, offset, length);
                } catch (SdkException e) {
                    throw new IOException(e.getMessage(), e);
                }
            }
        };
    }

    /**
     * Runs a step for each item, on threads that only wait for the store. After a failure no more are begun, and none
     * is still under way when this returns, even on an interrupt: one that ended later could not be undone.
     */
    static <T> void atOnce(Collection<T> items, Step<T> step) throws IOException {
        ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
        AtomicBoolean failed = new AtomicBoolean();
        Step<T> unlessFailed = item -> {
            try {
                if (!failed.get()) {
                    step.run(item);
                }
            } catch (IOException e) {
                failed.set(true);
                throw e;
            }
        };
        try {
            await(items.stream().map(item -> start(item, unlessFailed, threads)).toList());
        } finally {
            threads.shutdown();
        }
    }

    static <T> CompletableFuture<Void> start(T item, Step<T> step, Executor threads) {
        return CompletableFuture.runAsync(
                () -> {
                    try {
                        step.run(item);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e.getMessage(), e);
                    }
                },
                threads);
    }

    /** Waits until all steps have ended, even on an interrupt, and then throws the failure of one. */
    static void await(List<CompletableFuture<Void>> steps) throws IOException {
        try {
            CompletableFuture.allOf(steps.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw new IOException(failure.getMessage(), failure.getCause());
            }
            throw e;
        }
    }
}
