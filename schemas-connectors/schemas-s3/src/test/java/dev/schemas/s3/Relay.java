package dev.schemas.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Stands between the client and the store on loopback. It notes requests, counts bytes, and makes chosen faults. */
final class Relay implements Closeable {
    private static final Pattern REQUEST = Pattern.compile("((GET|PUT|POST|HEAD|DELETE) /\\S*) HTTP/1.1");

    final List<String> requests = new CopyOnWriteArrayList<>();
    final AtomicLong received = new AtomicLong();
    /** The connection over which the count of received bytes passes this is dropped. */
    volatile long dropAt = -1;

    volatile Predicate<String> refused = request -> false;

    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());

    private interface Work {
        void run() throws IOException;
    }

    Relay(int storePort) throws IOException {
        start(() -> {
            while (!listener.isClosed()) {
                Socket client = listener.accept();
                Socket store = new Socket(InetAddress.getLoopbackAddress(), storePort);
                client.setTcpNoDelay(true);
                store.setTcpNoDelay(true);
                start(() -> pass(client, store, true));
                start(() -> pass(store, client, false));
            }
        });
    }

    String endpoint() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    void reset() {
        requests.clear();
        received.set(0);
        dropAt = -1;
        refused = request -> false;
    }

    private void pass(Socket from, Socket to, boolean upward) throws IOException {
        try (from;
                to) {
            byte[] bytes = new byte[1 << 16];
            for (int read; (read = from.getInputStream().read(bytes)) >= 0; ) {
                Matcher request = REQUEST.matcher(new String(bytes, 0, Math.min(read, 2000), ISO_8859_1));
                if (upward && request.lookingAt()) {
                    requests.add(request.group(1));
                    if (refused.test(request.group(1))) {
                        from.getOutputStream()
                                .write("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
                                        .getBytes(ISO_8859_1));
                        from.getInputStream().transferTo(java.io.OutputStream.nullOutputStream());
                        return;
                    }
                } else if (!upward && received.getAndAdd(read) <= dropAt && received.get() > dropAt) {
                    return;
                }
                to.getOutputStream().write(bytes, 0, read);
            }
        }
    }

    private static void start(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // One of the two ends has left.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
