package dev.schemas.spark;

import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.JobException;
import dev.schemas.error.SchemasException;
import dev.schemas.error.ValidationException;
import dev.schemas.file.DataFile;
import dev.schemas.internal.engine.Failures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.util.IdentityHashMap;
import java.util.List;

/** Serializes what goes to executors. Only this job's own processes read the bytes. */
final class Shipping {
    private Shipping() {}

    private record Known(int index) implements Serializable {}

    /** Packs a value, less the objects in it that the other side has too, in the same order. */
    static byte[] pack(Object value, List<Object> known) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Packer out = new Packer(bytes, known)) {
            out.writeObject(value);
        } catch (IOException e) {
            throw new JobException("a part of the job cannot be sent to Spark's executors: " + e, e);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller packed the bytes.
    static <T> T unpack(byte[] bytes, List<Object> known) {
        try (Unpacker in = new Unpacker(new ByteArrayInputStream(bytes), known)) {
            return (T) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new JobException(
                    "an executor cannot load the job (" + e
                            + "); give Spark the same jars as the driver has, with --jars or spark.jars",
                    e);
        }
    }

    /**
     * Checks that a value can be packed.
     *
     * @throws ValidationException if it cannot, naming the class at fault and any lambda of the user's that holds it
     */
    static void require(String where, Object value, String remedy) {
        Packer out = Failures.at(where, () -> new Packer(OutputStream.nullOutputStream(), List.of()));
        try {
            out.writeObject(value);
        } catch (IOException e) {
            throw new ValidationException(
                    where + ": " + out.holder + " holds "
                            + (e instanceof NotSerializableException ? "a " + e.getMessage() : "something (" + e + ")")
                            + ", which cannot be sent to Spark's executors; " + remedy,
                    e);
        }
    }

    /** Returns a failure, less its cause if that is a user's exception which cannot travel. */
    static SchemasException portable(SchemasException failure) {
        return travels(failure) ? failure : new DataException(String.valueOf(failure.getMessage()));
    }

    /** Does the same for a bad row. */
    static BadRow portable(BadRow row) {
        return row.cause() == null || travels(row)
                ? row
                : new BadRow(row.origin(), row.column(), row.value(), row.rule(), null, row.raw());
    }

    private static boolean travels(Object value) {
        try {
            pack(value, List.of());
            return true;
        } catch (JobException unserializable) {
            return false;
        }
    }

    private static final class Packer extends ObjectOutputStream {
        private final IdentityHashMap<Object, Known> known = new IdentityHashMap<>();
        private String holder = "it";

        Packer(OutputStream out, List<Object> objects) throws IOException {
            super(out);
            objects.forEach(object -> known.put(object, new Known(known.size())));
            enableReplaceObject(true);
        }

        /** An executor has another working folder, so paths become absolute. */
        @Override
        protected Object replaceObject(Object object) {
            if (object instanceof SerializedLambda lambda
                    && !lambda.getCapturingClass().startsWith("dev/schemas/internal/")) {
                holder = "the lambda in " + lambda.getCapturingClass().replace('/', '.')
                        + lambda.getImplMethodName()
                                .replaceFirst("^lambda\\$(\\w+)\\$.*|.*", ".$1")
                                .replaceFirst("\\.$", "");
            }
            Known shared = known.get(object);
            return shared != null ? shared : object instanceof DataFile file ? file.absolute() : object;
        }
    }

    private static final class Unpacker extends ObjectInputStream {
        private final List<Object> known;

        Unpacker(InputStream in, List<Object> known) throws IOException {
            super(in);
            this.known = known;
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object object) {
            return object instanceof Known shared ? known.get(shared.index()) : object;
        }

        /** Spark gives a task the user's jars by its thread's class loader. */
        @Override
        protected Class<?> resolveClass(ObjectStreamClass description) throws IOException, ClassNotFoundException {
            try {
                return Class.forName(
                        description.getName(), false, Thread.currentThread().getContextClassLoader());
            } catch (ClassNotFoundException primitiveOrOurs) {
                return super.resolveClass(description);
            }
        }
    }
}
