package dev.schemas.s3;

import dev.schemas.io.Interrupts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** An object that is made in parts. Closing it before it is complete aborts it, since parts are kept and paid for. */
final class Multipart implements AutoCloseable {
    private static final int MOST_SENT_ASIDE = 4;
    private static final int LARGEST_SENT_ASIDE = 32 << 20;

    /** Shared by all uploads, which bounds the memory of parts on their way. When all are busy, a writer sends its own. */
    private static final Executor SENDERS = new ThreadPoolExecutor(
            0,
            MOST_SENT_ASIDE,
            1,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Multipart::sender,
            new ThreadPoolExecutor.CallerRunsPolicy());

    private final Key key;
    private final String id;
    private final Map<Integer, String> tags = new ConcurrentSkipListMap<>();
    private final List<CompletableFuture<Void>> sending = new ArrayList<>();
    private int appended;
    private boolean ended;

    Multipart(Key key) throws IOException {
        this.key = key;
        id = key.ask(s3 -> s3.createMultipartUpload(
                        request -> request.bucket(key.bucket()).key(key.name())))
                .uploadId();
    }

    private static Thread sender(Runnable work) {
        Thread thread = new Thread(work, "schemas-s3-upload");
        thread.setDaemon(true);
        return thread;
    }

    /** Aborts the uploads that killed writers left below a prefix, if it is allowed to list them. */
    static void abortAll(Key prefix) throws IOException {
        List<MultipartUpload> uploads;
        try {
            uploads = prefix.ask(s3 -> s3
                    .listMultipartUploadsPaginator(
                            request -> request.bucket(prefix.bucket()).prefix(prefix.name()))
                    .uploads()
                    .stream()
                    .toList());
        } catch (IOException e) {
            if (e.getCause() instanceof S3Exception refusal && List.of(403, 501).contains(refusal.statusCode())) {
                return;
            }
            throw e;
        }
        for (MultipartUpload upload : uploads) {
            if (upload.key().startsWith(prefix.name())) {
                abort(Key.of(prefix.root() + "/" + upload.key()), upload.uploadId());
            }
        }
    }

    private static void abort(Key key, String id) throws IOException {
        // The SDK sends nothing from a thread that is interrupted, as that of a cancelled job is.
        Interrupts.despite(() -> key.ask(s3 -> s3.abortMultipartUpload(
                request -> request.bucket(key.bucket()).key(key.name()).uploadId(id))));
    }

    int parts() {
        return appended;
    }

    /** Starts to send the next part. A failure is thrown by a later call. */
    void append(RequestBody body, int bytes) throws IOException {
        sending.removeIf(part -> part.isDone() && !part.isCompletedExceptionally());
        if (sending.stream().anyMatch(CompletableFuture::isCompletedExceptionally)) {
            awaitParts();
        }
        Executor sender = bytes <= LARGEST_SENT_ASIDE ? SENDERS : Runnable::run;
        sending.add(Requests.start(++appended, number -> send(number, body), sender));
    }

    void awaitParts() throws IOException {
        Requests.await(sending);
    }

    private void send(int number, RequestBody body) throws IOException {
        tags.put(
                number,
                key.ask(s3 -> s3.uploadPart(
                                request -> request.bucket(key.bucket())
                                        .key(key.name())
                                        .uploadId(id)
                                        .partNumber(number),
                                body))
                        .eTag());
    }

    /** Makes a part, counted from 1, of another object's bytes from {@code start} to before {@code end}. */
    void copy(int number, Key from, long start, long end) throws IOException {
        tags.put(
                number,
                key.ask(s3 -> s3.uploadPartCopy(request -> request.sourceBucket(from.bucket())
                                .sourceKey(from.name())
                                .copySourceRange("bytes=" + start + "-" + (end - 1))
                                .destinationBucket(key.bucket())
                                .destinationKey(key.name())
                                .uploadId(id)
                                .partNumber(number)))
                        .copyPartResult()
                        .eTag());
    }

    void complete() throws IOException {
        awaitParts();
        List<CompletedPart> parts = tags.entrySet().stream()
                .map(tag -> CompletedPart.builder()
                        .partNumber(tag.getKey())
                        .eTag(tag.getValue())
                        .build())
                .toList();
        key.ask(s3 -> s3.completeMultipartUpload(request -> request.bucket(key.bucket())
                .key(key.name())
                .uploadId(id)
                .multipartUpload(upload -> upload.parts(parts))));
        ended = true;
    }

    @Override
    public void close() throws IOException {
        if (!ended) {
            ended = true;
            // The store may keep a part that arrives after the abort.
            sending.forEach(part -> part.exceptionally(unwanted -> null).join());
            abort(key, id);
        }
    }
}
