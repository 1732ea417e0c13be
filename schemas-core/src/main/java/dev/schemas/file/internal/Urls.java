package dev.schemas.file.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes the URLs of servers apart, with no message that repeats their secrets. */
public final class Urls {
    /** The first choice is a password that holds a bare slash or the like, known by the port that is no number. */
    private static final Pattern USER = Pattern.compile(
            "(?s)([a-zA-Z][\\w+.:-]*://)([^/?#:\\[@]*:(?!\\d*(?:[/?#]|\\z)|[^/?#]*@[\\w.:\\[\\]-]*(?:[/?#]|\\z)).*|[^/?#]*)@");

    private static final Pattern WEB = Pattern.compile("(?i)https?://[^?#]*");
    private static final Pattern UNSAFE = Pattern.compile("[^\\x21-\\x7e]+|[\"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");
    private static final String TIMEOUT = "schemas.timeout";

    /** A user and a password, decoded. */
    public record Login(String user, String password) {
        @Override
        public String toString() {
            return "Login";
        }
    }

    private Urls() {}

    public static String withoutSecrets(String location) {
        if (location.regionMatches(true, 0, "jdbc:", 0, 5)) {
            return "jdbc:" + Messages.HIDDEN;
        }
        if (!location.contains("://")) {
            return location;
        }
        String text = withoutUser(location);
        Matcher web = WEB.matcher(text);
        return web.lookingAt() ? web.group() : text;
    }

    static String withoutUser(String location) {
        Matcher user = USER.matcher(location);
        return user.lookingAt() ? user.group(1) + location.substring(user.end()) : location;
    }

    public static Optional<Login> login(String location) {
        Matcher user = USER.matcher(location);
        if (!user.lookingAt()) {
            return Optional.empty();
        }
        if (user.group(2).matches("(?s).*([/?#]|%(?!\\p{XDigit}{2})).*")) {
            throw new ValidationException(withoutSecrets(location)
                    + ": in a user or a password, write / as %2F, ? as %3F, # as %23 and % as %25");
        }
        String[] parts = (URLDecoder.decode(user.group(2).replace("+", "%2B").replaceFirst(":", "\0"), UTF_8) + "\0")
                .split("\0", -1);
        return Optional.of(new Login(parts[0], parts[1]));
    }

    /** Parses a URL less its user, escaping what a browser would. */
    public static URI parse(String location) {
        try {
            URI uri = new URI(escaped(withoutUser(location)));
            if (uri.getRawAuthority() != null && uri.getPort() <= 0xffff) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // Its message would repeat the query.
        }
        throw new ValidationException(withoutSecrets(location) + ": this is not a URL; check its host and port");
    }

    static String escaped(String url) {
        String text = UNSAFE.matcher(url)
                .replaceAll(found -> URLEncoder.encode(found.group(), UTF_8).replace("+", "%20"));
        int path = text.indexOf('/', text.indexOf("//") + 2);
        return path < 0
                ? text
                : text.substring(0, path)
                        + text.substring(path).replace("[", "%5B").replace("]", "%5D");
    }

    /** Returns how long to wait for a connection, and for each read. */
    public static int timeoutMillis() {
        String seconds = System.getProperty(TIMEOUT, "60");
        if (!seconds.matches("[1-9]\\d{0,5}")) {
            throw new ValidationException("the system property " + TIMEOUT + " must be a whole number of seconds");
        }
        return Integer.parseInt(seconds) * 1000;
    }

    /** Says what a time-out means for the user. */
    public static String silence() {
        return "timed out, as the server was silent for " + timeoutMillis() / 1000 + " s; to wait longer, set -D"
                + TIMEOUT + "=SECONDS";
    }
}
