package dev.schemas.s3;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.stream.IntStream;

/** Has the store copy an object. One request copies at most 5 GB, and parts are copied side by side. */
final class Copy {
    /** Files of a dataset's usual size take one request, and 10,000 parts hold the largest upload. */
    private static final long PART_BYTES = 512L << 20;

    private Copy() {}

    static void make(Key from, Key to) throws IOException {
        make(from, to, PART_BYTES);
    }

    static void make(Key from, Key to, long partBytes) throws IOException {
        long size = from.head()
                .orElseThrow(() -> new NoSuchFileException(from.toString()))
                .size();
        if (size <= partBytes) {
            to.ask(s3 -> s3.copyObject(request -> request.sourceBucket(from.bucket())
                    .sourceKey(from.name())
                    .destinationBucket(to.bucket())
                    .destinationKey(to.name())));
            return;
        }
        try (Multipart parts = new Multipart(to)) {
            int count = Math.toIntExact((size + partBytes - 1) / partBytes);
            Requests.atOnce(
                    IntStream.rangeClosed(1, count).boxed().toList(),
                    part -> parts.copy(part, from, (part - 1) * partBytes, Math.min(size, part * partBytes)));
            parts.complete();
        }
    }
}
