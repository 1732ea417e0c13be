package dev.schemas.mongodb;

import com.mongodb.MongoException;
import dev.schemas.error.Messages;
import dev.schemas.error.StorageException;
import dev.schemas.error.ValidationException;
import java.io.IOException;
import java.io.Serializable;

/** A collection, and the way to it. */
record Place(Server server, String collection) implements Serializable {
    Place {
        if (collection.isEmpty() || collection.contains("$") || collection.contains("\0")) {
            throw new ValidationException(
                    Messages.quote(collection) + " cannot name a collection, which is not empty and has no $ or NUL");
        }
    }

    @FunctionalInterface
    interface Work<T> {
        T run(Session session) throws IOException;
    }

    String name() {
        return "collection " + collection + " of " + server.label();
    }

    /** Does some work in a session of its own. */
    <T> T use(Work<T> work) throws IOException {
        try (Session session = server.open(this)) {
            return work.run(session);
        } catch (MongoException e) {
            throw failure(e);
        }
    }

    /** Opens a session and leaves it to the result of some work, unless that fails. */
    <T> T handOver(Work<T> work) throws IOException {
        Session session = null;
        try {
            session = server.open(this);
            T owner = work.run(session);
            session = null;
            return owner;
        } catch (MongoException e) {
            throw failure(e);
        } finally {
            if (session != null) {
                session.close();
            }
        }
    }

    StorageException failure(MongoException cause) {
        return new StorageException(name() + ": " + cause.getMessage(), cause);
    }
}
