package faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;

/** A folder on a cluster of one node. That has a process of its own, so that its threads are not taken for a job's. */
final class Hdfs implements Store {
    private static Process cluster;
    private static int port;

    private final Path root;
    private final DistributedFileSystem hdfs;

    Hdfs(java.nio.file.Path folder) {
        try {
            root = new Path("hdfs://127.0.0.1:" + port() + "/" + Store.nameFor(folder));
            hdfs = (DistributedFileSystem) root.getFileSystem(new HdfsConfiguration());
            hdfs.mkdirs(root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void start(java.nio.file.Path data) throws IOException {
        cluster = Jvm.start(Hdfs.class, data, List.of());
        port = 0;
    }

    private static int port() throws IOException {
        port = port != 0 ? port : Integer.parseInt(cluster.inputReader(UTF_8).readLine());
        return port;
    }

    static void stop() throws InterruptedException {
        cluster.destroyForcibly().waitFor();
    }

    /** Says the cluster's port, and runs it until the test's process ends. */
    public static void main(String[] arguments) throws IOException {
        Configuration settings = new HdfsConfiguration();
        settings.set("dfs.datanode.hostname", "127.0.0.1");
        try (MiniDFSCluster running =
                new MiniDFSCluster.Builder(settings, new File(System.getProperty("java.io.tmpdir"), "hdfs")).build()) {
            System.out.println(running.getNameNodePort());
            System.in.readAllBytes();
        }
    }

    @Override
    public String address() {
        return root.toString();
    }

    @Override
    public List<String> inventory() throws IOException {
        return below(root);
    }

    private List<String> below(Path folder) throws IOException {
        List<String> found = new ArrayList<>();
        for (FileStatus entry : hdfs.listStatus(folder)) {
            found.add(entry.getPath() + (entry.isFile() ? " " + entry.getModificationTime() : ""));
            found.addAll(entry.isFile() ? List.of() : below(entry.getPath()));
        }
        return found;
    }

    @Override
    public void setFull(boolean full) throws IOException {
        hdfs.setQuota(root, HdfsConstants.QUOTA_DONT_SET, full ? 1 : HdfsConstants.QUOTA_RESET);
    }

    @Override
    public String whenFull() {
        return "DiskSpace quota .* is exceeded";
    }

    @Override
    public void lapseLocks() throws IOException {
        for (FileStatus claim : hdfs.globStatus(new Path(root, "*/.schemas-lock/*"))) {
            hdfs.setTimes(claim.getPath(), claim.getModificationTime() - 121_000, -1);
        }
    }

    @Override
    public boolean poolsConnections() {
        return true;
    }
}
