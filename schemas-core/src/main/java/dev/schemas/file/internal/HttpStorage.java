package dev.schemas.file.internal;

import dev.schemas.file.RandomInput;
import dev.schemas.file.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Single files on a web server. They can only be read. */
public class HttpStorage implements Storage {
    /** The same, over TLS. */
    public static final class Secure extends HttpStorage {
        @Override
        public String scheme() {
            return "https";
        }
    }

    @Override
    public String scheme() {
        return "http";
    }

    /** Asks nothing: a file that is missing fails when it is read. */
    @Override
    public List<String> list(String location) {
        return List.of(location);
    }

    @Override
    public String base(String location) {
        return Listing.folderOf(Urls.withoutSecrets(location));
    }

    @Override
    public RandomInput open(String path) throws IOException {
        return new HttpFile(path).open();
    }

    @Override
    public InputStream stream(String path) throws IOException {
        return new HttpFile(path).stream();
    }
}
