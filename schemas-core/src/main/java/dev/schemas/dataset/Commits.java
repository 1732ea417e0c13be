package dev.schemas.dataset;

import dev.schemas.error.StorageException;
import dev.schemas.file.Folders;
import dev.schemas.file.RemoteStorage;
import dev.schemas.file.Storage;
import dev.schemas.file.internal.Journal;
import dev.schemas.file.internal.Listing;
import java.io.Closeable;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** The sole right to change a dataset's files, and the order of steps that makes a change atomic. See {@link Journal}. */
final class Commits implements Closeable {
    private final Target target;
    private final Storage storage;
    private final Folders folders;
    private final String root;
    private final Journal journal;
    private final Folders.Lock lock;
    private final String run = UUID.randomUUID().toString();
    private boolean closed;

    private Commits(Target target, String root, Folders.Lock lock) {
        this.target = target;
        this.storage = target.storage();
        this.folders = target.folders();
        this.root = root;
        this.journal = new Journal(storage, root);
        this.lock = lock;
    }

    static Commits lock(Target target) throws IOException {
        String root = target.folders().writable(target.location());
        Folders.Lock lock = target.folders()
                .lock(root + ".schemas-lock")
                .orElseThrow(() -> new StorageException(target.name()
                        + ": another job is writing this dataset; run this one when it has ended"
                        + (target.storage() instanceof RemoteStorage ? ", or two minutes after it was killed" : "")));
        return new Commits(target, root, lock);
    }

    /** Returns the start of the paths at which this write stages. They do not end as data files do. */
    String staging() {
        return allStaging() + "/" + run + "-";
    }

    /** Deletes what is not data: the files that the journal lists, and all that is staged. */
    void clear() throws IOException {
        Set<String> emptied = new TreeSet<>(Comparator.<String>reverseOrder());
        lock.confirm();
        // This comes first: a writer that has lost the lock unawares then has nothing left to publish.
        folders.deleteAll(allStaging());
        List<String> files = journal.read();
        storage.deleteEach(files.stream().map(file -> root + file).toList());
        for (String file : files) {
            for (String folder = Listing.folderOf(file); !folder.isEmpty(); folder = Listing.folderOf(folder)) {
                emptied.add(folder);
            }
        }
        for (String folder : emptied) {
            folders.deleteIfEmpty(root + folder);
        }
        lock.confirm();
        storage.delete(journal.path());
    }

    /** Makes a dataset with no files differ from a mistyped path. */
    void markWritten() throws IOException {
        storage.create(staging() + "mark", root + Listing.WRITTEN).close();
        storage.publish(staging() + "mark", root + Listing.WRITTEN);
    }

    /**
     * Adds and removes files, as one change.
     *
     * @param added the staged file for each new path below the root
     */
    void commit(Map<String, String> added, List<String> removed) throws IOException {
        journal.write(added.keySet(), staging() + "adding", lock);
        Map<String, String> staged = new LinkedHashMap<>();
        added.forEach((file, from) -> staged.put(root + file, from));
        storage.publishEach(staged);
        requireListed(added.keySet());
        journal.write(removed, staging() + "removing", lock);
        try {
            abort();
        } catch (IOException | StorageException e) {
            throw new StorageException(
                    target.name() + ": the write is committed, so do not repeat it, but the files that it replaced"
                            + " could not all be deleted; other tools will read them until the next write: " + e,
                    e);
        }
    }

    /** Ends the write, keeping only what has been committed. */
    void abort() throws IOException {
        if (!closed) {
            try (this) {
                clear();
            }
        }
    }

    @Override
    public void close() throws IOException {
        closed = true;
        lock.close();
    }

    /** Where names ignore case, {@code city=Paris} and {@code city=PARIS} would be one folder, and rows would change. */
    private void requireListed(Set<String> files) throws IOException {
        Set<String> listed = new HashSet<>(storage.list(target.location()));
        for (String file : files) {
            if (!listed.contains(root + file)) {
                throw new StorageException(target.name() + ": this file system does not keep the name "
                        + Listing.folderOf(file)
                        + " apart from a similar one; make the partition's values differ by more"
                        + " than case or accents");
            }
        }
    }

    private String allStaging() {
        return root + ".schemas-staging";
    }
}
