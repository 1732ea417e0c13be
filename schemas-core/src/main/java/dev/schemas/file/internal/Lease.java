package dev.schemas.file.internal;

import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.file.Folders;
import dev.schemas.file.RemoteStorage.Entry;
import dev.schemas.file.WritableRemoteStorage;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A lock made of files alone. A writer puts a claim in the lock's folder and then lists it: of two writers, at least one
 * sees the other and withdraws. A claim that has lapsed, by the store's own clock, is deleted by the next writer.
 *
 * <p>The holder renews by making a new claim and then finding its old one still there. A rival lists again after it has
 * deleted, so either the holder finds the old claim gone or the rival finds the new one.
 */
public final class Lease implements Folders.Lock {
    /** A claim's name holds the version of this scheme, and for how many seconds it is good. */
    private static final Pattern CLAIM = Pattern.compile("v1-(\\d{1,9})-.*");

    private static final int SECONDS = 120;
    private static final long RENEW_MILLIS = 20_000;

    private final WritableRemoteStorage storage;
    private final String folder;
    private final String guarded;
    private final boolean madeGuarded;
    private final Timer timer;
    private String claim;
    private boolean held = true;

    private Lease(WritableRemoteStorage storage, String folder) throws IOException {
        this.storage = storage;
        this.folder = folder;
        guarded = folder.substring(0, folder.lastIndexOf('/'));
        madeGuarded =
                !guarded.equals(storage.root(folder)) && storage.find(guarded).isEmpty();
        claim = newClaim(storage, folder);
        timer = new Timer("schemas-lease", true);
    }

    public static Optional<Folders.Lock> take(WritableRemoteStorage storage, String folder) throws IOException {
        Lease lease = new Lease(storage, folder);
        boolean alone = false;
        try {
            alone = lease.isAlone();
        } finally {
            if (!alone) {
                lease.close();
            }
        }
        return alone ? Optional.of(lease.renewed()) : Optional.empty();
    }

    private static String newClaim(WritableRemoteStorage storage, String folder) throws IOException {
        String path = folder + "/v1-" + SECONDS + "-" + UUID.randomUUID();
        storage.create(path, path).close();
        return path;
    }

    private synchronized boolean isAlone() throws IOException {
        List<Entry> claims = storage.children(folder + "/");
        Instant now = claims.stream()
                .filter(entry -> entry.path().equals(claim))
                .findFirst()
                .orElseThrow(() -> new IOException("the store does not list a file that was just written, so it cannot"
                        + " keep writers of a dataset apart"))
                .modified();
        for (Entry other : claims) {
            Matcher name = CLAIM.matcher(other.name());
            if (name.matches()
                    && other.modified()
                            .plusSeconds(Long.parseLong(name.group(1)))
                            .isBefore(now)) {
                storage.delete(other.path());
            }
        }
        return claims.size() == 1
                || storage.children(folder + "/").stream()
                        .map(Entry::path)
                        .toList()
                        .equals(List.of(claim));
    }

    private Lease renewed() {
        TimerTask renewal = new TimerTask() {
            @Override
            public void run() {
                try {
                    renew();
                } catch (IOException | SchemasException e) {
                    // There are five more tries before the claim lapses, and confirm() tells if it did.
                }
            }
        };
        timer.schedule(renewal, RENEW_MILLIS, RENEW_MILLIS);
        return this;
    }

    private synchronized boolean renew() throws IOException {
        if (held) {
            String next = newClaim(storage, folder);
            String spare = next;
            try {
                held = storage.exists(claim);
                if (held) {
                    spare = claim;
                    claim = next;
                }
            } finally {
                storage.delete(spare);
            }
        }
        return held;
    }

    @Override
    public void confirm() throws IOException {
        if (!renew()) {
            throw new StorageException(guarded + ": this job lost its lock, which lapses after " + SECONDS
                    + " seconds without contact, and another job may have written since; run it again");
        }
    }

    @Override
    public synchronized void close() throws IOException {
        timer.cancel();
        if (held) {
            held = false;
            storage.delete(claim);
            storage.deleteIfEmpty(folder);
            if (madeGuarded) {
                storage.deleteIfEmpty(guarded);
            }
        }
    }
}
