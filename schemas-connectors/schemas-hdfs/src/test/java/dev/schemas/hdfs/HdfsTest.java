package dev.schemas.hdfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static storage.SaleSchema.SALE;

import dev.schemas.Flow;
import dev.schemas.hive.Hive;
import dev.schemas.hive.HiveTable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import storage.StorageContract;

/** Runs on a real name node and data node, in this process and on loopback. */
@Timeout(180)
class HdfsTest extends StorageContract {
    private static MiniDFSCluster cluster;
    private static FileSystem hdfs;

    private final String folder = "/" + UUID.randomUUID() + "/";

    @BeforeAll
    static void start(@TempDir File data) throws IOException {
        Configuration settings = new HdfsConfiguration();
        settings.set("dfs.datanode.hostname", "127.0.0.1");
        cluster = new MiniDFSCluster.Builder(settings, data).build();
        hdfs = cluster.getFileSystem();
    }

    @AfterAll
    static void stop() {
        cluster.shutdown();
    }

    @Override
    protected String at(String path) {
        return "hdfs://127.0.0.1:" + cluster.getNameNodePort() + folder + path;
    }

    @Override
    protected void put(String path, byte[] bytes) throws IOException {
        try (OutputStream out = hdfs.create(new Path(folder + path))) {
            out.write(bytes);
        }
    }

    @Override
    protected byte[] get(String path) throws IOException {
        try (InputStream in = hdfs.open(new Path(folder + path))) {
            return in.readAllBytes();
        }
    }

    @Override
    protected List<String> tree() throws IOException {
        List<String> paths = new ArrayList<>();
        for (RemoteIterator<LocatedFileStatus> files = hdfs.listFiles(new Path(folder), true); files.hasNext(); ) {
            paths.add(files.next().getPath().toUri().getPath().substring(folder.length()));
        }
        return paths;
    }

    @Override
    protected void remove(String path) throws IOException {
        hdfs.delete(new Path(folder + path), false);
    }

    @Test
    void replacedFileKeepsItsPermissions() throws IOException {
        put("a.csv", "old");
        hdfs.setPermission(new Path(folder + "a.csv"), new FsPermission("640"));
        sales(1, "a").write(at("a.csv"));
        assertThat(hdfs.getFileStatus(new Path(folder + "a.csv")).getPermission())
                .hasToString("rw-r-----");
    }

    @Test
    void fileThatIsBeingPutIsNotRead() throws IOException {
        sales(1, "a").write(at("in/a.csv"));
        put("in/b.csv._COPYING_", "id,note,shop\n2,n,");
        assertThat(ids(at("in"))).containsExactly(1L);
    }

    @Test
    void hiveReadsTheTableThatIsWrittenToHdfs() throws IOException, SQLException {
        String server = System.getenv("SCHEMAS_TEST_HIVE");
        assumeTrue(server != null || System.getenv("CI") != null, "SCHEMAS_TEST_HIVE is not set; source .ci/servers");
        String name = "hdfs_" + UUID.randomUUID().toString().replace("-", "");
        HiveTable table = Hive.table(server, name).location(at("sales"));
        try (Connection connection = DriverManager.getConnection(server);
                Statement statement = connection.createStatement()) {
            try {
                sales(1, "a", "b/c").write(table);
                sales(3, "a").write(table.replacePartitions());
                assertThat(tree()).hasSize(2).allMatch(path -> path.matches("sales/shop=(a|b%2Fc)/part-.*"));
                assertThat(Flow.read(Hive.query(server, "SELECT * FROM " + name), SALE)
                                .toList())
                        .containsExactlyInAnyOrderElementsOf(
                                sales(2, "b/c", "a").toList())
                        .containsExactlyInAnyOrderElementsOf(
                                Flow.read(table, SALE).toList());
            } finally {
                statement.execute("DROP TABLE IF EXISTS " + name);
            }
        }
    }

    @Test
    void writeRemovesWhatAKilledOneLeftAWeekAgo() throws IOException {
        String old = ".schemas-" + UUID.randomUUID() + ".tmp";
        String recent = ".schemas-" + UUID.randomUUID() + ".tmp";
        for (String name : List.of(old, recent, "kept.tmp")) {
            put(name, new byte[1]);
        }
        hdfs.setTimes(new Path(folder + old), 1000, -1);
        hdfs.setTimes(new Path(folder + "kept.tmp"), 1000, -1);

        sales(1, "Bonn").write(at("sales.csv"));

        assertThat(tree()).containsExactlyInAnyOrder(recent, "kept.tmp", "sales.csv");
    }
}
