package dev.schemas.contract;

import dev.schemas.file.Folders;
import dev.schemas.file.RandomInput;
import dev.schemas.file.Storage;
import dev.schemas.file.internal.LocalStorage;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Local files under {@code failing:}, which counts its changes and open files. From a chosen change on it makes no more,
 * which leaves what a kill at that moment would.
 */
public final class FailingStorage implements Storage, Folders {
    static final String PREFIX = "failing:";
    static final AtomicInteger CHANGES_LEFT = new AtomicInteger(Integer.MAX_VALUE);
    static final AtomicInteger OPEN = new AtomicInteger();
    static final AtomicInteger MOST_OPEN = new AtomicInteger();

    private final Storage local = new LocalStorage();
    private final Folders folders = local.folders().orElseThrow();

    private static String bare(String path) {
        return path.substring(PREFIX.length());
    }

    private static String changed(String path) throws IOException {
        if (CHANGES_LEFT.getAndDecrement() <= 0) {
            throw new IOException("the storage is gone");
        }
        return bare(path);
    }

    @Override
    public String scheme() {
        return "failing";
    }

    @Override
    public List<String> list(String location) throws IOException {
        return local.list(bare(location)).stream().map(path -> PREFIX + path).toList();
    }

    @Override
    public String base(String location) throws IOException {
        return PREFIX + local.base(bare(location));
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return local.open(bare(path));
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return local.stream(bare(path));
    }

    @Override
    public String stagingPath(String target) throws IOException {
        return PREFIX + local.stagingPath(bare(target));
    }

    @Override
    public OutputStream create(String staged, String target) throws IOException {
        OutputStream file = local.create(changed(staged), bare(target));
        MOST_OPEN.accumulateAndGet(OPEN.incrementAndGet(), Math::max);
        AtomicBoolean closed = new AtomicBoolean();
        return new BufferedOutputStream(file) {
            @Override
            public void close() throws IOException {
                OPEN.addAndGet(closed.getAndSet(true) ? 0 : -1);
                super.close();
            }
        };
    }

    @Override
    public void publish(String staged, String target) throws IOException {
        local.publish(changed(staged), bare(target));
    }

    @Override
    public void delete(String path) throws IOException {
        local.delete(changed(path));
    }

    @Override
    public Optional<Folders> folders() {
        return Optional.of(this);
    }

    @Override
    public String writable(String location) throws IOException {
        return PREFIX + folders.writable(bare(location));
    }

    @Override
    public Optional<Lock> lock(String path) throws IOException {
        return folders.lock(bare(path));
    }

    @Override
    public void deleteAll(String folder) throws IOException {
        folders.deleteAll(changed(folder));
    }

    @Override
    public void deleteIfEmpty(String folder) throws IOException {
        folders.deleteIfEmpty(changed(folder));
    }
}
