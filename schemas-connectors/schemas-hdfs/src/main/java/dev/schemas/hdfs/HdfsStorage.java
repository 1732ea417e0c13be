package dev.schemas.hdfs;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Locations;
import dev.schemas.file.RandomInput;
import dev.schemas.file.WritableRemoteStorage;
import dev.schemas.file.internal.Leftovers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/**
 * Files at {@code hdfs://namenode/path}, through the Hadoop client that the program has. No class of Hadoop is loaded
 * until such a location is used.
 */
public final class HdfsStorage extends WritableRemoteStorage {
    private interface Step<T> {
        T run(HdfsFile file) throws IOException;
    }

    @Override
    public String scheme() {
        return "hdfs";
    }

    @Override
    public Optional<String> lack() {
        return Hadoop.PRESENT
                ? Optional.empty()
                : Optional.of("hdfs:// locations need Hadoop's client; add the dependencies"
                        + " org.apache.hadoop:hadoop-client-api and hadoop-client-runtime");
    }

    @Override
    public Optional<Entry> find(String path) throws IOException {
        return at(path, HdfsFile::find);
    }

    @Override
    public List<Entry> children(String folder) throws IOException {
        return at(folder, HdfsFile::children);
    }

    @Override
    public boolean readsRanges() {
        return true;
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return at(path, HdfsFile::open);
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return at(path, HdfsFile::stream);
    }

    @Override
    public long knownSize(String path) throws IOException {
        return at(path, HdfsFile::size);
    }

    @Override
    public OutputStream create(String staged, String target) throws IOException {
        Leftovers.sweepBeside(this, staged);
        return at(staged, file -> file.createFor(HdfsFile.of(target)));
    }

    @Override
    public void publish(String staged, String target) throws IOException {
        at(staged, file -> file.moveTo(HdfsFile.of(target)));
    }

    @Override
    public void delete(String path) throws IOException {
        at(path, file -> file.delete(false));
    }

    @Override
    public void deleteAll(String folder) throws IOException {
        at(folder, file -> file.delete(true));
    }

    @Override
    public void deleteIfEmpty(String folder) throws IOException {
        at(folder, HdfsFile::deleteIfEmpty);
    }

    private static <T> T at(String location, Step<T> step) throws IOException {
        try {
            return step.run(HdfsFile.of(location));
        } catch (IllegalArgumentException e) {
            // This is how Hadoop reports a host that it does not know, or a name that HDFS cannot hold.
            throw new ValidationException(
                    Locations.withoutSecrets(location) + ": " + e.getMessage()
                            + "; check the location, and that HADOOP_CONF_DIR names the cluster's settings",
                    e);
        } catch (IOException e) {
            // The name node's stack follows the first line.
            String message = String.valueOf(e.getMessage());
            throw message.contains("\n") ? new IOException(message.substring(0, message.indexOf('\n')), e) : e;
        }
    }

    /** Looked for at first use, since it opens every jar. */
    private static final class Hadoop {
        static final boolean PRESENT =
                HdfsStorage.class.getResource("/org/apache/hadoop/hdfs/DistributedFileSystem.class") != null;
    }
}
