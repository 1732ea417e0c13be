package dev.schemas.jdbc;

import dev.schemas.batch.Origins;
import dev.schemas.error.Origin;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The origins of the rows that are sent, but not yet accepted. */
final class InFlight {
    private record Part(Origins origins, int size) {}

    private final List<Part> parts = new ArrayList<>();
    private long rows;

    void add(Origins origins, int size) {
        parts.add(new Part(origins, size));
        rows += size;
    }

    long rows() {
        return rows;
    }

    void clear() {
        parts.clear();
        rows = 0;
    }

    /** Blames the row at an index or, if there is none such, all of them. */
    Refusal refusal(long index, SQLException reason) {
        return index >= 0 && index < rows
                ? new Refusal(origin(index), origin(index), reason)
                : new Refusal(origin(0), origin(rows - 1), reason);
    }

    private Origin origin(long index) {
        long rest = index;
        for (Part part : parts) {
            if (rest < part.size) {
                return part.origins.at((int) rest);
            }
            rest -= part.size;
        }
        throw new IndexOutOfBoundsException(index);
    }
}
