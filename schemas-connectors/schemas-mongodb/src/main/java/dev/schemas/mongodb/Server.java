package dev.schemas.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.schemas.error.ValidationException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URLEncoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The way to a database. */
sealed interface Server extends Serializable {
    /** Names the database, with no secret. */
    String label();

    Session open(Place place);

    /** A connection string, for which each use opens a client. */
    record Url(String text, String label) implements Server {
        /** A password with a bare {@code /}, {@code ?} or {@code @} does not match, so none is taken for a host. */
        private static final Pattern FORM = Pattern.compile(
                "(?<scheme>mongodb(?:\\+srv)?://)(?:(?<user>[^:/?@]+)(?::[^/?@]*)?@)?(?<place>[^/?@]+/[^/?@&=]+)(?:\\?[^@]*)?");

        static Url of(String text) {
            Matcher parts = parts(text);
            return new Url(text, parts.group("scheme") + parts.group("place"));
        }

        private static Matcher parts(String text) {
            Matcher parts = FORM.matcher(text);
            if (!parts.matches()) {
                throw new ValidationException(
                        "a MongoDB location is mongodb://[user:password@]host[:port]/database[?options];"
                                + " name the database, and write @ : / ? % in a password or option as %40 %3A %2F %3F %25");
            }
            return parts;
        }

        Url withPassword(String password) {
            Matcher parts = parts(text);
            if (parts.group("user") == null) {
                throw new ValidationException(label + ": a password needs a user, as in mongodb://user@host/database");
            }
            String escaped = URLEncoder.encode(password, UTF_8).replace("+", "%20");
            return of(
                    text.substring(0, parts.end("user")) + ":" + escaped + "@" + text.substring(parts.start("place")));
        }

        @Override
        public Session open(Place place) {
            ConnectionString parsed;
            try {
                parsed = new ConnectionString(text);
            } catch (IllegalArgumentException | UnsupportedOperationException quotesTheText) {
                throw new ValidationException(
                        label + ": the driver refuses the connection string; check its port,"
                                + " database name and options, that a user has a password, and that : and % in one are %3A and %25");
            }
            MongoClient client = MongoClients.create(parsed);
            return new Session(place, client.getDatabase(requireNonNull(parsed.getDatabase())), client::close);
        }

        @Override
        public String toString() {
            return label;
        }
    }

    /** A database of the user's client. */
    final class Borrowed implements Server {
        private final transient MongoDatabase database;

        Borrowed(MongoDatabase database) {
            this.database = database;
        }

        @Override
        public String label() {
            return "database " + database.getName();
        }

        @Override
        public Session open(Place place) {
            return new Session(
                    place, database.withCodecRegistry(MongoClientSettings.getDefaultCodecRegistry()), () -> {});
        }

        private void writeObject(ObjectOutputStream out) throws NotSerializableException {
            throw new NotSerializableException(
                    "a MongoDatabase stays in its process; give Mongo.collection a connection string");
        }
    }
}
