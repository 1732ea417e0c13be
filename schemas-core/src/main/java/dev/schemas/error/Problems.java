package dev.schemas.error;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Gathers the failures of several checks, so that the user sees them all at once. */
public final class Problems {
    private final List<SchemasException> found = new ArrayList<>();

    /** Runs a check and notes its failure. */
    public void check(Runnable check) {
        try {
            check.run();
        } catch (SchemasException problem) {
            found.add(problem);
        }
    }

    /** Throws the only failure as it is, or several as one {@link ValidationException} with a line for each. */
    public void raise() {
        if (found.size() == 1) {
            throw found.get(0);
        }
        if (!found.isEmpty()) {
            throw new ValidationException(
                    found.stream().map(Throwable::getMessage).distinct().collect(Collectors.joining("\n")),
                    found.get(0));
        }
    }
}
