package dev.schemas.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.StorageException;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The bundled driver, against a socket that only listens to its login. */
class DriverTest {
    @Test
    @Timeout(60)
    void passwordBesideAUrlThatNamesTheUserIsSentAndNeverShown() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            FutureTask<String> login = new FutureTask<>(() -> {
                try (Socket client = server.accept()) {
                    DataInputStream in = new DataInputStream(client.getInputStream());
                    return frame(in) + frame(in);
                }
            });
            new Thread(login).start();
            String url = "jdbc:hive2://127.0.0.1:" + server.getLocalPort() + "/default;user=ann;socketTimeout=5000";

            assertThatThrownBy(Hive.table(url, Map.of("password", "s3;same?#"), "t")::partitions)
                    .isInstanceOf(StorageException.class)
                    .hasMessageNotContaining("same");

            assertThat(login.get()).isEqualTo("PLAIN\0ann\0s3;same?#");
        }
    }

    /** Thrift frames SASL as a status, a length and the bytes. */
    private static String frame(DataInputStream in) throws IOException {
        in.skipNBytes(1);
        return new String(in.readNBytes(in.readInt()), UTF_8);
    }
}
