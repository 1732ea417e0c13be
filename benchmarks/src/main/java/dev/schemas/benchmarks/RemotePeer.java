package dev.schemas.benchmarks;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.ftpserver.DataConnectionConfigurationFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.services.s3.S3Client;

/** A server on loopback that holds one CSV file, and the loop by hand that reads it with the server's usual client. */
interface RemotePeer {
    String location();

    void read(Consumer<Order> action) throws IOException;

    void stop() throws IOException;

    final class Http implements RemotePeer {
        private final HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

        Http(Path file) throws IOException {
            server.createContext("/", exchange -> {
                exchange.sendResponseHeaders(200, Files.size(file));
                try (OutputStream out = exchange.getResponseBody()) {
                    Files.copy(file, out);
                }
            });
            server.start();
        }

        @Override
        public String location() {
            return "http://127.0.0.1:" + server.getAddress().getPort() + "/orders.csv";
        }

        @Override
        public void read(Consumer<Order> action) throws IOException {
            FastCsvPeer.read(URI.create(location()).toURL().openStream(), action);
        }

        @Override
        public void stop() {
            server.stop(0);
        }
    }

    final class Ftp implements RemotePeer {
        private final FtpServer server;
        private final Listener listener;
        private final String name;

        Ftp(Path file) throws FtpException {
            name = file.getFileName().toString();
            DataConnectionConfigurationFactory data = new DataConnectionConfigurationFactory();
            data.setPassiveAddress("127.0.0.1");
            ListenerFactory listeners = new ListenerFactory();
            listeners.setServerAddress("127.0.0.1");
            listeners.setPort(0);
            listeners.setDataConnectionConfiguration(data.createDataConnectionConfiguration());
            listener = listeners.createListener();
            BaseUser user = new BaseUser();
            user.setName("anonymous");
            user.setHomeDirectory(String.valueOf(file.getParent()));
            user.setAuthorities(List.of(new ConcurrentLoginPermission(0, 0)));
            FtpServerFactory factory = new FtpServerFactory();
            factory.addListener("default", listener);
            factory.getUserManager().save(user);
            server = factory.createServer();
            server.start();
        }

        @Override
        public String location() {
            return "ftp://127.0.0.1:" + listener.getPort() + "/" + name;
        }

        @Override
        public void read(Consumer<Order> action) throws IOException {
            FTPClient ftp = new FTPClient();
            ftp.connect("127.0.0.1", listener.getPort());
            ftp.login("anonymous", "anonymous");
            ftp.enterLocalPassiveMode();
            ftp.setFileType(FTP.BINARY_FILE_TYPE);
            FastCsvPeer.read(ftp.retrieveFileStream(name), action);
            ftp.completePendingCommand();
            ftp.disconnect();
        }

        @Override
        public void stop() {
            server.stop();
        }
    }

    final class Hdfs implements RemotePeer {
        private final Path folder = Files.createTempDirectory("schemas-hdfs");
        private final org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path("/orders.csv");
        private final MiniDFSCluster cluster;

        Hdfs() throws IOException {
            cluster = new MiniDFSCluster.Builder(new HdfsConfiguration(), folder.toFile()).build();
        }

        Hdfs put(Path file) throws IOException {
            try (OutputStream out = create()) {
                Files.copy(file, out);
            }
            return this;
        }

        OutputStream create() throws IOException {
            return cluster.getFileSystem().create(path);
        }

        @Override
        public String location() {
            return "hdfs://127.0.0.1:" + cluster.getNameNodePort() + path;
        }

        @Override
        public void read(Consumer<Order> action) throws IOException {
            FastCsvPeer.read(cluster.getFileSystem().open(path), action);
        }

        @Override
        public void stop() {
            cluster.shutdown();
            FileUtil.fullyDelete(folder.toFile());
        }
    }

    final class S3 implements RemotePeer {
        private static final String BUCKET = "benchmarks";
        private static final String KEY = "orders.csv";

        private final S3Client s3;

        S3(String endpoint) {
            Map.of(
                            "aws.endpointUrlS3", endpoint,
                            "aws.region", "us-east-1",
                            "aws.accessKeyId", "dummy",
                            "aws.secretAccessKey", "dummysecret",
                            "aws.disableEc2Metadata", "true")
                    .forEach(System::setProperty);
            s3 = S3Client.builder()
                    .endpointOverride(URI.create(endpoint))
                    .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                    .forcePathStyle(true)
                    .build();
            if (s3.listBuckets().buckets().stream()
                    .noneMatch(bucket -> bucket.name().equals(BUCKET))) {
                s3.createBucket(request -> request.bucket(BUCKET));
            }
        }

        S3 put(Path file) {
            s3.putObject(request -> request.bucket(BUCKET).key(KEY), file);
            return this;
        }

        @Override
        public String location() {
            return "s3://" + BUCKET + "/" + KEY;
        }

        @Override
        public void read(Consumer<Order> action) throws IOException {
            InputStream in = s3.getObject(request -> request.bucket(BUCKET).key(KEY));
            FastCsvPeer.read(in, action);
        }

        @Override
        public void stop() {
            s3.deleteObject(request -> request.bucket(BUCKET).key(KEY));
            s3.close();
        }
    }
}
