package dev.schemas.internal.job;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * How many rows may be rejected. Each limit that is set applies, and with neither the default does.
 *
 * @param rows the limit on all of a job's rejects
 * @param ratio the limit on the share of one source's rows
 */
public record RejectBudget(@Nullable Long rows, @Nullable Double ratio) {
    public static final RejectBudget DEFAULT = new RejectBudget(null, null);
    private static final long DEFAULT_ROWS = 10;
    private static final double DEFAULT_RATIO = 0.01;

    public RejectBudget withRows(long most) {
        return new RejectBudget(most, ratio);
    }

    public RejectBudget withRatio(double most) {
        return new RejectBudget(rows, most);
    }

    /** Returns how many rejects a job can bear whatever it goes on to read. */
    public long most() {
        if (ratio != null && ratio == 0) {
            return 0;
        }
        return rows != null ? rows : Long.MAX_VALUE;
    }

    /** Returns how many rows of one source may be rejected. */
    long allowed(long rowsRead) {
        if (ratio != null) {
            return share(ratio, rowsRead);
        }
        return rows != null ? rows : Math.max(DEFAULT_ROWS, share(DEFAULT_RATIO, rowsRead));
    }

    /** As doubles, 0.29 of 100 is less than 29. */
    private static long share(double ratio, long rows) {
        return BigDecimal.valueOf(ratio).multiply(BigDecimal.valueOf(rows)).longValue();
    }
}
