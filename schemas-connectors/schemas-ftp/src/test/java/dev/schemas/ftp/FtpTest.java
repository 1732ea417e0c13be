package dev.schemas.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.schemas.Flow;
import dev.schemas.error.SchemasException;
import dev.schemas.error.StorageException;
import dev.schemas.parquet.Parquet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.ftpserver.ConnectionConfigFactory;
import org.apache.ftpserver.DataConnectionConfigurationFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.DefaultFtpReply;
import org.apache.ftpserver.ftplet.DefaultFtplet;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.ftplet.FtpRequest;
import org.apache.ftpserver.ftplet.FtpSession;
import org.apache.ftpserver.ftplet.FtpletResult;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on Apache's FTP server, in this process and on loopback. */
@Timeout(60)
class FtpTest {
    private final Set<String> unknownCommands = new HashSet<>();
    /** If set, a transfer sends only the first row and ends with this reply. */
    private volatile int replyAfterHalf;

    private FtpServer server;
    private String host;

    @TempDir
    Path folder;

    private final class Quirks extends DefaultFtplet {
        @Override
        public FtpletResult beforeCommand(FtpSession session, FtpRequest request) throws FtpException, IOException {
            if (unknownCommands.contains(request.getCommand())) {
                session.write(new DefaultFtpReply(502, "Not implemented"));
            } else if (request.getCommand().equals("RETR") && replyAfterHalf != 0) {
                session.write(new DefaultFtpReply(150, "Sending"));
                try {
                    session.getDataConnection()
                            .openConnection()
                            .transferToClient(session, new ByteArrayInputStream("id\n1\n".getBytes(UTF_8)));
                } catch (Exception e) {
                    throw new IOException(e);
                }
                session.getDataConnection().closeDataConnection();
                session.write(new DefaultFtpReply(replyAfterHalf, "Ended"));
            } else {
                return FtpletResult.DEFAULT;
            }
            return FtpletResult.SKIP;
        }
    }

    @BeforeEach
    void start() throws FtpException {
        DataConnectionConfigurationFactory data = new DataConnectionConfigurationFactory();
        data.setPassiveAddress("127.0.0.1");
        ListenerFactory listeners = new ListenerFactory();
        listeners.setServerAddress("127.0.0.1");
        listeners.setPort(0);
        listeners.setDataConnectionConfiguration(data.createDataConnectionConfiguration());
        Listener listener = listeners.createListener();
        ConnectionConfigFactory limits = new ConnectionConfigFactory();
        limits.setMaxLogins(100);
        limits.setMaxAnonymousLogins(100);
        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener);
        factory.setConnectionConfig(limits.createConnectionConfig());
        factory.setFtplets(new HashMap<>(Map.of("quirks", new Quirks())));
        for (String name : List.of("me", "anonymous")) {
            BaseUser user = new BaseUser();
            user.setName(name);
            user.setPassword("SECRET/+@:");
            user.setHomeDirectory(folder.toString());
            user.setAuthorities(List.of(new ConcurrentLoginPermission(0, 0)));
            factory.getUserManager().save(user);
        }
        server = factory.createServer();
        server.start();
        host = "127.0.0.1:" + listener.getPort();
    }

    @AfterEach
    void stop() {
        server.stop();
        System.clearProperty("schemas.timeout");
    }

    private String at(String path) {
        return "ftp://me:SECRET%2F+%40:@" + host + "/" + path;
    }

    private void put(String path, String text) throws IOException {
        Files.createDirectories(folder.resolve(path).getParent());
        Files.writeString(folder.resolve(path), text);
    }

    private List<String> lines(String location) throws IOException {
        Path copy = folder.resolve(".copy.csv");
        Flow.read(location).write(copy);
        return Files.readAllLines(copy);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void filesFoldersAndGlobsAreRead(boolean oldServer) throws IOException {
        unknownCommands.addAll(oldServer ? Set.of("FEAT", "MLSD", "SIZE", "OPTS") : Set.of());
        put("in/a ü.csv", "id\n1\n");
        put("in/sub/b.csv", "id\n2\n");
        put("in/_c.csv", "id\n3\n");
        assertThat(lines(at("in/a ü.csv"))).containsExactly("id", "1");
        assertThat(lines(at("in/a%20%C3%BC.csv"))).containsExactly("id", "1");
        assertThat(lines(at("in"))).containsExactly("id", "1", "2");
        assertThat(lines("ftp://" + host + "/in/*/?.csv")).containsExactly("id", "2");
        assertThatThrownBy(() -> lines(at("none/a.csv"))).hasMessageContaining("no file is there");
    }

    @Test
    void partitionedParquetIsRead() throws IOException {
        put("a.csv", "id,shop\n1,a/b\n2,c\n");
        Flow.read(folder.resolve("a.csv"))
                .write(Parquet.dataset(folder.resolve("set")).partitionBy("shop"));
        assertThat(lines(at("set"))).containsExactly("id,shop", "1,a/b", "2,c");
        assertThat(lines(at("set/shop=a%2Fb"))).containsExactly("id", "1");
    }

    @ParameterizedTest
    @ValueSource(ints = {226, 426})
    void transferThatIsCutOffIsToldByItsSizeOrItsReply(int reply) throws IOException {
        put("a.csv", "id\n1\n2\n");
        replyAfterHalf = reply;
        unknownCommands.addAll(reply == 426 ? Set.of("SIZE") : Set.of());
        assertThatThrownBy(() -> lines(at("a.csv")))
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("cut off after 5");
    }

    @Test
    void silentServerTimesOut() throws IOException {
        System.setProperty("schemas.timeout", "1");
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> lines("ftp://127.0.0.1:" + silent.getLocalPort() + "/a.csv"))
                    .isInstanceOf(StorageException.class)
                    .hasMessageContaining("timed out");
        }
    }

    @Test
    void mistakesAreExplainedWithoutThePassword() throws IOException {
        put("bad.csv", "id\n\"1\n");
        put("bad.parquet", "no");
        Map.of(
                        at("bad.csv"),
                        "ftp://" + host + "/bad.csv:2",
                        at("bad.parquet"),
                        "Parquet",
                        at("none.csv"),
                        "no file is there",
                        at("a\r\nNOOP"),
                        "line break",
                        "ftp://me:SECRET@" + host + "/a.csv",
                        "refused the login",
                        "ftp://me:SECRET/SECRET@" + host + "/a.csv",
                        "%2F")
                .forEach((location, reason) -> {
                    Throwable failure = catchThrowable(() -> lines(location));
                    assertThat(failure).isInstanceOf(SchemasException.class).hasMessageContaining(reason);
                    StringWriter trace = new StringWriter();
                    failure.printStackTrace(new PrintWriter(trace));
                    assertThat(trace.toString()).doesNotContain("SECRET");
                });
    }

    @Test
    void writingIsRefused() throws IOException {
        put("a.csv", "id\n1\n");
        assertThatThrownBy(() -> Flow.read(at("a.csv")).write(at("b.csv")))
                .hasMessageContaining("can only be read")
                .hasMessageNotContaining("SECRET");
    }
}
