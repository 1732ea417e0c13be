package dev.schemas.fuzz;

import dev.schemas.error.Misfit;
import dev.schemas.error.SchemasException;
import dev.schemas.parquet.internal.layout.Unreadable;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.List;
import org.apache.avro.AvroRuntimeException;

/** Tells a refusal from a fault: only our own errors may come out, and only for a cause that a parser saw coming. */
public final class Verdict {
    private static final List<Class<? extends Throwable>> FORESEEN = List.of(
            SchemasException.class,
            Misfit.class,
            Unreadable.class,
            IOException.class,
            DateTimeException.class,
            AvroRuntimeException.class);

    private Verdict() {}

    /** Returns if the target takes the input or refuses it properly. */
    static void judge(Target target, byte[] input) throws IOException {
        try {
            target.parse(input);
        } catch (SchemasException refusal) {
            checkCauses(refusal);
        }
    }

    /** Fails if an error, or the cause of a bad row, only wraps an accident such as an index out of bounds. */
    public static void checkCauses(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            Throwable link = cause;
            if (FORESEEN.stream().noneMatch(kind -> kind.isInstance(link))) {
                // Jazzer tells findings apart by their stack traces.
                AssertionError finding = new AssertionError("a refusal hides " + link, link);
                finding.setStackTrace(link.getStackTrace());
                throw finding;
            }
        }
    }
}
