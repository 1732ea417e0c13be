package dev.schemas.parquet.internal.layout;

import dev.schemas.error.DataException;
import dev.schemas.error.SchemasException;

/** Says why a file cannot be read. Whoever knows the file and the column turns it into a {@link DataException}. */
public final class Unreadable extends RuntimeException {
    private Unreadable(String reason) {
        super(reason);
    }

    public static Unreadable damaged(String what) {
        return new Unreadable("the file is damaged (" + what + "); get a fresh copy");
    }

    public static Unreadable unsupported(String feature, String remedy) {
        return new Unreadable(feature + " is not supported; " + remedy);
    }

    public static Unreadable pastLimit(String what, String option, int limit) {
        return new Unreadable(what + ": the limit is " + limit + "; raise it with the option " + option + "(n)");
    }

    /**
     * Describes a failure to decode bytes. The decoders say what is wrong; should one miss a check, the error still
     * names the file.
     */
    public static SchemasException at(String place, RuntimeException failure) {
        if (failure instanceof SchemasException known) {
            return known;
        }
        RuntimeException reason =
                failure instanceof Unreadable ? failure : damaged("its contents contradict each other");
        return new DataException(place + ": " + reason.getMessage(), failure);
    }
}
