package dev.schemas.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.error.Messages;
import dev.schemas.error.StorageException;
import java.io.IOException;
import java.net.URLDecoder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the passwords of a URL out of names, messages and causes. */
final class Secrets {
    private static final Pattern PROTOCOL = Pattern.compile("jdbc:\\w+");
    private static final Pattern HARMLESS =
            Pattern.compile("jdbc:\\w+:((\\w+:)?//([\\w.-]+|\\[[\\p{XDigit}:]+])(:\\d+)?(/[^@=]*)?|(?!.*//)[^@=]*)");
    private static final Pattern SETTING = Pattern.compile(
            "(?i)[\\w.-]{0,40}(?:pass|pwd|secret|token|credential|key)[\\w.-]{0,40}\\s*=\\s*(\\{[^}]*}|[^&;]+)");
    private static final Pattern USER_INFO = Pattern.compile("(?s)(?://[^:/@]*:|:thin:[^/@]*/)(?!\\d+[/?;,])(.*)@");
    private static final Pattern ANY_URL = Pattern.compile("jdbc:[^\\s\"']+");
    private static final int DEEPEST_CAUSE = 8;

    private final String url;
    private final List<String> passwords;

    private Secrets(String url, List<String> passwords) {
        this.url = url;
        this.passwords = passwords;
    }

    static Secrets of(String url) {
        return of(url, Map.of());
    }

    static Secrets of(String url, Map<String, String> properties) {
        Stream<String> inUrl = Stream.concat(
                        SETTING.matcher(url).results(), USER_INFO.matcher(url).results())
                .map(found -> found.group(1));
        Stream<String> beside = properties.entrySet().stream()
                .filter(property ->
                        SETTING.matcher(property.getKey() + "=value").matches())
                .map(Map.Entry::getValue);
        List<String> passwords = Stream.concat(inUrl, beside)
                .flatMap(password -> Stream.of(password, decoded(password)))
                // A driver that splits the URL at the wrong place quotes a part of the password.
                .flatMap(password -> Stream.concat(
                        Stream.of(password),
                        Arrays.stream(password.split("[@:/?&;=,(){}#]")).filter(part -> part.length() > 2)))
                // A switch such as foreign_keys=true is no secret.
                .filter(password -> !password.isBlank() && !password.matches("true|false"))
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
        return new Secrets(url, passwords);
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }

    /** Returns the URL up to its settings or, if that might hold a password, only its protocol. */
    String place() {
        String head = url.split("[?;]", 2)[0];
        if (HARMLESS.matcher(head).matches() && !USER_INFO.matcher(url).find()) {
            return head;
        }
        Matcher protocol = PROTOCOL.matcher(url);
        return protocol.lookingAt() ? protocol.group() : "jdbc";
    }

    String scrub(@Nullable String message) {
        String text = Objects.requireNonNullElse(message, "the driver gave no reason");
        text = url.isEmpty() ? text : text.replace(url, place());
        // The URL of a DataSource is unknown, but its driver may quote it.
        text = ANY_URL.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(of(found.group()).place()));
        for (String password : passwords) {
            text = text.replace(password, Messages.HIDDEN);
        }
        return text;
    }

    StorageException failure(String label, SQLException cause) {
        String message = scrub(cause.getMessage());
        // H2 says that a write failed, and only its last cause says that the disk is full.
        Throwable last = Stream.<Throwable>iterate(cause, Objects::nonNull, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .reduce(cause, (outer, inner) -> inner);
        String reason = last instanceof IOException && last.getMessage() != null ? scrub(last.getMessage()) : "";
        return new StorageException(
                label + ": " + message + (message.contains(reason) ? "" : ": " + reason), copy(cause));
    }

    /** Returns an exception with the same state, code and stack, whose messages and causes hold no password. */
    SQLException copy(Throwable failure) {
        return copy(failure, DEEPEST_CAUSE);
    }

    private SQLException copy(Throwable failure, int depth) {
        String message = scrub(failure.toString());
        Throwable cause = failure.getCause() == null || depth == 0 ? null : copy(failure.getCause(), depth - 1);
        SQLException copy = failure instanceof SQLException sql
                ? new SQLException(message, sql.getSQLState(), sql.getErrorCode(), cause)
                : new SQLException(message, cause);
        copy.setStackTrace(failure.getStackTrace());
        return copy;
    }
}
