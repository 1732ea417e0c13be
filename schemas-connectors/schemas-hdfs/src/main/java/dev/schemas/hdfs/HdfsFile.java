package dev.schemas.hdfs;

import dev.schemas.error.ValidationException;
import dev.schemas.file.Locations;
import dev.schemas.file.RandomInput;
import dev.schemas.file.RemoteStorage.Entry;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/** One path in HDFS. The file system is the one that Hadoop caches for the process, so it is never closed here. */
record HdfsFile(String location, DistributedFileSystem system, Path path) {
    private static final Configuration SETTINGS = settings();
    private static final int BUFFER_BYTES = 1 << 16;

    static HdfsFile of(String location) throws IOException {
        Path path = new Path(location);
        if (location.equals(Locations.withoutSecrets(location))
                && path.getFileSystem(SETTINGS) instanceof DistributedFileSystem system) {
            return new HdfsFile(location, system, path);
        }
        throw new ValidationException(Locations.withoutSecrets(location)
                + ": write hdfs://namenode/path; the user is the one of the process");
    }

    private static Configuration settings() {
        Configuration settings = new HdfsConfiguration();
        String folder = System.getenv("HADOOP_CONF_DIR");
        if (folder != null && !folder.isEmpty()) {
            settings.addResource(new Path(folder, "core-site.xml"));
            settings.addResource(new Path(folder, "hdfs-site.xml"));
        }
        return settings;
    }

    private Optional<FileStatus> status() throws IOException {
        try {
            return Optional.of(system.getFileStatus(path));
        } catch (FileNotFoundException absent) {
            return Optional.empty();
        }
    }

    private static Entry entry(String location, FileStatus status) {
        return new Entry(location, status.isDirectory(), Instant.ofEpochMilli(status.getModificationTime()));
    }

    Optional<Entry> find() throws IOException {
        return status().map(status -> entry(location, status));
    }

    /** A file that {@code hdfs dfs -put} is still writing has a name that is not hidden. */
    List<Entry> children() throws IOException {
        try {
            return Arrays.stream(system.listStatus(path))
                    .map(status -> entry(location + status.getPath().getName(), status))
                    .filter(entry -> !entry.path().endsWith("._COPYING_"))
                    .toList();
        } catch (FileNotFoundException absent) {
            return List.of();
        }
    }

    long size() throws IOException {
        return status().orElseThrow(() -> new NoSuchFileException(location)).getLen();
    }

    InputStream stream() throws IOException {
        try {
            return system.open(path, BUFFER_BYTES);
        } catch (FileNotFoundException absent) {
            throw new NoSuchFileException(location);
        }
    }

    RandomInput open() throws IOException {
        return new Input(size(), system.open(path));
    }

    /** A private file stays private when it is replaced, and while its replacement is written. */
    OutputStream createFor(HdfsFile target) throws IOException {
        Optional<FileStatus> old = target.status().filter(FileStatus::isFile);
        OutputStream out = system.create(
                path,
                old.isPresent() ? new FsPermission((short) 0600) : FsPermission.getFileDefault(),
                EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
                BUFFER_BYTES,
                system.getDefaultReplication(path),
                system.getDefaultBlockSize(path),
                null);
        try {
            if (old.isPresent()) {
                copyAccess(old.get());
            }
        } catch (IOException e) {
            out.close();
            throw e;
        }
        return new BufferedOutputStream(out, BUFFER_BYTES);
    }

    private void copyAccess(FileStatus old) throws IOException {
        FsPermission permission = old.getPermission();
        try {
            if (!system.getFileStatus(path).getGroup().equals(old.getGroup())) {
                system.setOwner(path, null, old.getGroup());
            }
        } catch (AccessControlException notAllowed) {
            // What the old group might do is not for another group.
            permission = new FsPermission(permission.getUserAction(), FsAction.NONE, permission.getOtherAction());
        }
        system.setPermission(path, permission);
    }

    HdfsFile moveTo(HdfsFile target) throws IOException {
        system.mkdirs(target.path.getParent());
        system.rename(path, target.path, Options.Rename.OVERWRITE);
        return target;
    }

    boolean delete(boolean withContents) throws IOException {
        return system.delete(path, withContents);
    }

    boolean deleteIfEmpty() throws IOException {
        try {
            return status().filter(FileStatus::isDirectory).isPresent()
                    && children().isEmpty()
                    && delete(false);
        } catch (PathIsNotEmptyDirectoryException filledMeanwhile) {
            return false;
        } catch (RemoteException e) {
            if (e.getClassName().equals(PathIsNotEmptyDirectoryException.class.getName())) {
                return false;
            }
            throw e;
        }
    }

    private record Input(long length, FSDataInputStream in) implements RandomInput {
        @Override
        public void read(long position, byte[] into, int offset, int count) throws IOException {
            in.readFully(position, into, offset, count);
        }

        @Override
        public boolean isRemote() {
            return true;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
