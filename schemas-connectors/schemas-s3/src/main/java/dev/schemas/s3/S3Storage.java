package dev.schemas.s3;

import dev.schemas.file.Draft;
import dev.schemas.file.RandomInput;
import dev.schemas.file.WritableRemoteStorage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Objects at {@code s3://bucket/key}, or {@code s3://profile@bucket/key} for the settings of one AWS profile. No class
 * of the SDK is loaded until such a location is used.
 */
public class S3Storage extends WritableRemoteStorage {
    /** Up to this many paths are looked up one by one, and more in a listing. */
    private static final int FEW = 4;

    /** The same, under the scheme that Hive and Spark use. */
    public static final class Hadoop extends S3Storage {
        @Override
        public String scheme() {
            return "s3a";
        }
    }

    @Override
    public String scheme() {
        return "s3";
    }

    /** An empty object with others below it is some tool's mark for a folder. */
    @Override
    public Optional<Entry> find(String path) throws IOException {
        Key key = Key.of(path);
        Optional<Key.Head> head = key.head();
        if (head.filter(found -> found.size() > 0).isEmpty() && Listings.any(Key.of(path + "/"))) {
            return Optional.of(new Entry(path, true, Instant.EPOCH));
        }
        return head.map(found -> new Entry(path, false, found.modified()));
    }

    @Override
    public boolean exists(String path) throws IOException {
        Key key = Key.of(path);
        return !path.endsWith("/") && !key.name().isEmpty() && key.head().isPresent() && super.exists(path);
    }

    @Override
    public List<String> existing(String location, Collection<String> paths) throws IOException {
        if (paths.size() <= FEW) {
            return super.existing(location, paths);
        }
        String prefix = prefix(location);
        Set<String> listed =
                Listings.all(Key.of(prefix)).stream().map(Entry::path).collect(Collectors.toSet());
        List<String> found = new ArrayList<>();
        for (String path : paths) {
            if (path.startsWith(prefix) ? listed.contains(path) : exists(path)) {
                found.add(path);
            }
        }
        return found;
    }

    @Override
    public List<Entry> children(String folder) throws IOException {
        return Listings.children(Key.of(folder));
    }

    @Override
    public Optional<List<Entry>> startingWith(String prefix) throws IOException {
        return Optional.of(Listings.all(Key.of(prefix)));
    }

    @Override
    public boolean readsRanges() {
        return true;
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return Key.of(path).open();
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return Key.of(path).stream();
    }

    @Override
    public OutputStream create(String staged, String target) {
        return Upload.to(Key.of(staged));
    }

    @Override
    public Draft draft(String staged, String target) {
        return Upload.heldBack(Key.of(target));
    }

    /** There is no rename, but the store makes the copy itself, and an object appears whole or not at all. */
    @Override
    public void publish(String staged, String target) throws IOException {
        Copy.make(Key.of(staged), Key.of(target));
        try {
            delete(staged);
        } catch (IOException leftBehind) {
            // The write has succeeded, and must not be repeated for a hidden object that nothing reads.
        }
    }

    @Override
    public void publishEach(Map<String, String> stagedByTarget) throws IOException {
        Requests.atOnce(stagedByTarget.entrySet(), file -> Copy.make(Key.of(file.getValue()), Key.of(file.getKey())));
    }

    @Override
    public void delete(String path) throws IOException {
        Key.of(path).delete();
    }

    @Override
    public void deleteEach(List<String> paths) throws IOException {
        Key.deleteEach(paths.stream().map(Key::of).toList());
    }

    @Override
    public void deleteAll(String folder) throws IOException {
        Key prefix = Key.of(folder.replaceFirst("/*\\z", "/"));
        Multipart.abortAll(prefix);
        deleteEach(Listings.all(prefix).stream().map(Entry::path).toList());
        deleteIfEmpty(folder);
    }

    /** For Amazon a folder is only the start of some keys, but other stores keep real ones. */
    @Override
    public void deleteIfEmpty(String folder) throws IOException {
        Key prefix = Key.of(folder.replaceFirst("/*\\z", "/"));
        if (!prefix.ask(Clients::isAmazon) && Listings.children(prefix).isEmpty()) {
            prefix.delete();
        }
    }
}
