package dev.schemas.ftp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.file.RandomInput;
import dev.schemas.file.RemoteFile;
import dev.schemas.file.RemoteStorage;
import dev.schemas.file.internal.Urls;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;

/** Files and folders at {@code ftp://user:password@host/path}. They can only be read. */
public final class FtpStorage extends RemoteStorage {
    @Override
    public String scheme() {
        return "ftp";
    }

    @Override
    public String root(String location) throws IOException {
        Urls.login(location);
        return super.root(location);
    }

    @Override
    public List<String> list(String location) throws IOException {
        return super.list(asStored(location));
    }

    @Override
    public String base(String location) throws IOException {
        return super.base(asStored(location));
    }

    /** A browser writes a space as {@code %20}, but the folder of a partition has such escapes in its very name. */
    private String asStored(String location) throws IOException {
        String root = root(location);
        String path = location.substring(root.length());
        boolean escaped = path.contains("%") && !path.matches("(?s).*%(?!\\p{XDigit}{2}).*");
        return escaped && super.list(location).isEmpty()
                ? root + URLDecoder.decode(path.replace("+", "%2B"), UTF_8)
                : location;
    }

    @Override
    public Optional<Entry> find(String path) throws IOException {
        try (Session session = Session.open(root(path), path)) {
            return session.find();
        }
    }

    @Override
    public List<Entry> children(String folder) throws IOException {
        try (Session session = Session.open(root(folder), folder)) {
            return session.children();
        }
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return whole(path).open();
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return whole(path).stream();
    }

    /** FTP can start a transfer anywhere but not end it, so each range would cost a login. */
    private RemoteFile whole(String path) {
        return range -> Session.open(root(path), path).retrieve();
    }
}
