package dev.schemas.file.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.file.RemoteFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.PushbackInputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.Base64;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The requests for one URL. They go through {@link HttpURLConnection}, since the JDK's newer client has no time-out
 * for a body that stalls.
 */
final class HttpFile implements RemoteFile {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final Set<Integer> PASSING = Set.of(429, 502, 503, 504);
    private static final Pattern PAGE = Pattern.compile("(?i)\\s*<(!doctype html|html)");
    private static final int MOST_REDIRECTS = 10;
    private static final int ATTEMPTS = 3;
    private static final int NO_SUCH_RANGE = 416;

    private final URI first;
    private final @Nullable String authorization;

    HttpFile(String location) {
        authorization = Urls.login(location).map(HttpFile::authorization).orElse(null);
        first = Urls.parse(location);
    }

    private static String authorization(Urls.Login login) {
        return login.user().equals("bearer")
                ? "Bearer " + Urls.escaped(login.password())
                : "Basic "
                        + Base64.getEncoder().encodeToString((login.user() + ":" + login.password()).getBytes(UTF_8));
    }

    @Override
    public Answer fetch(@Nullable String range) throws IOException {
        URI uri = first;
        boolean home = true;
        for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
            home &= origin(uri).equals(origin(first));
            HttpURLConnection connection = request(uri, range, home ? authorization : null);
            try {
                int status = connection.getResponseCode();
                if (status == 200 || (status == 206 && range != null)) {
                    return answer(connection, status);
                }
                String next = connection.getHeaderField("Location");
                connection.disconnect();
                if (status == NO_SUCH_RANGE && range != null) {
                    return fetch(null);
                }
                if (!REDIRECTS.contains(status) || next == null) {
                    throw new IOException(refusal(status, home ? null : uri));
                }
                uri = redirected(uri, next);
            } catch (IOException e) {
                connection.disconnect();
                throw explained(e);
            }
        }
        throw new IOException("the server redirects more than " + MOST_REDIRECTS + " times");
    }

    private static HttpURLConnection request(URI uri, @Nullable String range, @Nullable String authorization)
            throws IOException {
        for (int attempt = 1; ; attempt++) {
            HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
            connection.setInstanceFollowRedirects(false);
            connection.setUseCaches(false);
            connection.setConnectTimeout(Urls.timeoutMillis());
            connection.setReadTimeout(Urls.timeoutMillis());
            // The JDK's own choice prefers HTML.
            connection.setRequestProperty("Accept", "*/*");
            connection.setRequestProperty("Accept-Encoding", "identity");
            if (range != null) {
                connection.setRequestProperty("Range", range);
            }
            if (authorization != null) {
                connection.setRequestProperty("Authorization", authorization);
            }
            try {
                if (!PASSING.contains(connection.getResponseCode()) || attempt == ATTEMPTS) {
                    return connection;
                }
                long asked = connection.getHeaderFieldLong("Retry-After", attempt);
                connection.disconnect();
                Thread.sleep(1000 * Math.max(0, Math.min(asked, Urls.timeoutMillis() / 1000)));
            } catch (IOException e) {
                connection.disconnect();
                throw explained(e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for the server");
            }
        }
    }

    private Answer answer(HttpURLConnection connection, int status) throws IOException {
        InputStream body = connection.getInputStream();
        String tag = connection.getHeaderField("ETag");
        String version = tag == null ? connection.getHeaderField("Last-Modified") : tag.startsWith("W/") ? null : tag;
        String range = status == 206 ? "" + connection.getHeaderField("Content-Range") : null;
        String name = first.getRawPath().toLowerCase(Locale.ROOT);
        String encoding = Objects.requireNonNullElse(connection.getContentEncoding(), "");
        Answer answer = new Answer(body, connection.getContentLengthLong(), range, version, connection::disconnect);
        if (encoding.matches("(?i)(x-)?gzip") && !name.endsWith(".gz")) {
            // Positions are then those of the compressed bytes, so it is read only as a whole.
            InputStream plain = range != null ? body : DecompressedInput.open(new Gzip(), body);
            return new Answer(plain, -1, range == null ? null : "", null, answer.abort());
        }
        if (range == null && ("" + connection.getContentType()).startsWith("text/html") && !name.endsWith("html")) {
            return new Answer(unlessPage(body), answer.length(), null, version, answer.abort());
        }
        return answer;
    }

    /** Some servers call every file HTML, so the first bytes decide. */
    private static InputStream unlessPage(InputStream body) throws IOException {
        byte[] start = body.readNBytes(64);
        if (PAGE.matcher(new String(start, ISO_8859_1)).lookingAt()) {
            throw new IOException("the server sent a web page, such as one to log in; give the URL of the file itself");
        }
        PushbackInputStream whole = new PushbackInputStream(body, 64);
        whole.unread(start);
        return whole;
    }

    private static URI redirected(URI from, String target) throws IOException {
        URI to;
        try {
            String path = from.getRawPath().isEmpty() ? "/" : from.getRawPath();
            // The JDK gives a header's bytes as Latin-1, and resolves a bare query against the folder.
            String text = Urls.withoutUser(new String(target.getBytes(ISO_8859_1), UTF_8));
            to = from.resolve(path).resolve(new URI(Urls.escaped(text.startsWith("?") ? path + text : text)));
        } catch (URISyntaxException e) {
            to = URI.create("none:none");
        }
        boolean secure = from.getScheme().equalsIgnoreCase("https");
        if (to.getRawAuthority() == null
                || to.getRawAuthority().contains("@")
                || to.getPort() > 0xffff
                || !to.getScheme().matches(secure ? "(?i)https" : "(?i)https?")) {
            throw new IOException(
                    "the server redirects to what is not an " + (secure ? "https" : "http") + " URL; that is refused");
        }
        return to;
    }

    private static String origin(URI uri) {
        String origin = (uri.getScheme() + "://" + uri.getRawAuthority()).toLowerCase(Locale.ROOT);
        return origin.replaceFirst(origin.startsWith("https") ? ":443$" : ":80$", "");
    }

    private static String refusal(int status, @Nullable URI elsewhere) {
        String answered = (elsewhere == null ? "the server" : origin(elsewhere) + ", to which it redirects,")
                + " answered with status " + status;
        return switch (status) {
            case 401, 403 ->
                answered
                        + (elsewhere == null
                                ? "; check the credentials, and that a signed URL has not expired"
                                : "; credentials do not follow a redirect to another host, so give that host's URL");
            case 404, 410 -> answered + ": no file is there; check the URL";
            default -> answered;
        };
    }

    private static IOException explained(IOException failure) {
        if (failure instanceof SocketTimeoutException) {
            return new IOException(Urls.silence(), failure);
        }
        if (failure instanceof UnknownHostException) {
            return new IOException("the host " + failure.getMessage() + " is not known", failure);
        }
        // The JDK quotes the whole URL in some messages.
        String message = String.valueOf(failure.getMessage());
        return message.contains("?") ? new IOException(message.substring(0, message.indexOf('?'))) : failure;
    }
}
