package dev.schemas.ftp;

import dev.schemas.error.ValidationException;
import dev.schemas.file.RemoteFile.Answer;
import dev.schemas.file.RemoteStorage.Entry;
import dev.schemas.file.internal.Urls;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.net.ftp.FTP;
import org.apache.commons.net.ftp.FTPClient;
import org.apache.commons.net.ftp.FTPClientConfig;
import org.apache.commons.net.ftp.FTPFile;
import org.apache.commons.net.ftp.FTPReply;

/** One login, for one question about one path. */
final class Session implements Closeable {
    private final FTPClient ftp = new FTPClient();
    private final String location;
    /** As in curl, it starts at the folder of the login, and a second slash after the host starts at the server's root. */
    private final String path;

    private final Urls.Login login;

    private interface Step<T> {
        T run() throws IOException;
    }

    private Session(String root, String location) {
        this.location = location;
        path = location.substring(root.length()).replaceFirst("^/", "");
        login = Urls.login(location).orElse(new Urls.Login("anonymous", "anonymous"));
        if ((path + login.user() + login.password()).chars().anyMatch(c -> c == '\r' || c == '\n' || c == 0)) {
            throw new ValidationException(
                    Urls.withoutSecrets(root) + ": FTP cannot send a path, user or password that holds a line break");
        }
    }

    static Session open(String root, String location) throws IOException {
        Session session = new Session(root, location);
        return session.orClose(() -> session.logIn(Urls.parse(root)));
    }

    private Session logIn(URI server) throws IOException {
        ftp.setControlEncoding("UTF-8");
        ftp.setConnectTimeout(Urls.timeoutMillis());
        ftp.setDefaultTimeout(Urls.timeoutMillis());
        ftp.setDataTimeout(Duration.ofMillis(Urls.timeoutMillis()));
        // URI has no host for a name with an underscore.
        String host = server.getRawAuthority().replaceFirst(":\\d*$", "");
        String port = server.getRawAuthority().substring(host.length()).replace(":", "");
        ftp.connect(host, port.matches("\\d{1,5}") ? Integer.parseInt(port) : FTP.DEFAULT_PORT);
        require(FTPReply.isPositiveCompletion(ftp.getReplyCode()));
        if (!ftp.login(login.user(), login.password())) {
            throw new IOException("the server refused the login with reply " + ftp.getReplyCode()
                    + "; give the user and the password as in ftp://user:password@host/path");
        }
        // The client connects for data to this same host, whatever address the server names.
        ftp.enterLocalPassiveMode();
        ftp.sendCommand("OPTS", "UTF8 ON");
        require(ftp.setFileType(FTP.BINARY_FILE_TYPE));
        return this;
    }

    /** Servers differ in what they say about a file, so what is no folder is asked for its size, and else sought in a listing. */
    Optional<Entry> find() throws IOException {
        return orClose(() -> {
            if (ftp.changeWorkingDirectory(path)) {
                return Optional.of(new Entry(location, true, Instant.EPOCH));
            }
            if (size() >= 0) {
                return Optional.of(new Entry(location, false, Instant.EPOCH));
            }
            String folder = location.substring(0, location.lastIndexOf('/') + 1);
            String above = path.substring(0, path.lastIndexOf('/') + 1);
            return ftp.getReplyCode() == FTPReply.FILE_UNAVAILABLE
                            || !(above.isEmpty() || ftp.changeWorkingDirectory(above))
                    ? Optional.empty()
                    : list("", folder).stream()
                            .filter(entry -> entry.path().equals(location))
                            .findFirst();
        });
    }

    List<Entry> children() throws IOException {
        return orClose(() -> list(path, location));
    }

    /** Enters the folder first, since servers take the argument of LIST for a glob or for options. */
    private List<Entry> list(String folder, String prefix) throws IOException {
        require(folder.isEmpty() || ftp.changeWorkingDirectory(folder));
        FTPClientConfig config = new FTPClientConfig("");
        config.setUnparseableEntries(true);
        ftp.configure(config);
        FTPFile[] files = ftp.hasFeature("MLST") ? ftp.mlistDir() : ftp.listFiles();
        require(FTPReply.isPositiveCompletion(ftp.getReplyCode()));
        String here = ftp.printWorkingDirectory();
        List<Entry> entries = new ArrayList<>();
        for (FTPFile file : files) {
            if (file == null || !file.isValid()) {
                if (file == null || !file.getRawListing().matches("total \\d+.*")) {
                    throw new IOException("the server lists a folder in a form that is not known; name each file");
                }
            } else if (!file.getName().matches("\\.\\.?|.*/.*")
                    && !file.getRawListing().matches("(?i).*type=[cp]dir;.*")) {
                boolean entered = !file.isDirectory() && !file.isFile() && ftp.changeWorkingDirectory(file.getName());
                require(!entered || ftp.changeWorkingDirectory(here));
                entries.add(new Entry(prefix + file.getName(), file.isDirectory() || entered, Instant.EPOCH));
            }
        }
        return entries;
    }

    /** Starts the transfer. Closing its body ends the session. */
    Answer retrieve() throws IOException {
        return orClose(() -> {
            long size = size();
            InputStream data = ftp.retrieveFileStream(path);
            require(data != null);
            InputStream body = new Transfer(data);
            return new Answer(body, size, null, null, body);
        });
    }

    private long size() throws IOException {
        String size = ftp.getSize(path);
        return size != null && size.strip().matches("\\d{1,18}") ? Long.parseLong(size.strip()) : -1;
    }

    private void require(boolean done) throws IOException {
        if (!done) {
            throw new IOException("the server answered " + ftp.getReplyString().strip());
        }
    }

    private <T> T orClose(Step<T> step) throws IOException {
        try {
            return step.run();
        } catch (IOException | RuntimeException e) {
            close();
            boolean silent = e instanceof SocketTimeoutException || e.getCause() instanceof SocketTimeoutException;
            String reason = e instanceof UnknownHostException ? "the host is not known" : e.getMessage();
            throw new IOException(silent ? Urls.silence() : reason, e);
        }
    }

    @Override
    public void close() throws IOException {
        ftp.disconnect();
    }

    /** The end of the data is only a closed connection, so the server's last reply tells whether it is all. */
    private final class Transfer extends FilterInputStream {
        private boolean confirmed;

        Transfer(InputStream data) {
            super(data);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            return orClose(() -> {
                int read = confirmed ? -1 : in.read(into, offset, length);
                if (read < 0 && !confirmed) {
                    in.close();
                    require(ftp.completePendingCommand());
                    confirmed = true;
                }
                return read;
            });
        }

        @Override
        public void close() throws IOException {
            try {
                in.close();
            } finally {
                Session.this.close();
            }
        }
    }
}
