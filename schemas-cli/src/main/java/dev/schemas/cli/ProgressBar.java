package dev.schemas.cli;

import dev.schemas.Progress;
import java.util.Locale;

/** Spells how far a job has come, on one line. */
final class ProgressBar {
    private static final int WIDTH = 20;

    private ProgressBar() {}

    static String of(Progress progress) {
        double fraction = Math.min(1, progress.fraction());
        int filled = (int) (fraction * WIDTH);
        // A source of unknown length, such as a pipe, stays at zero.
        String bar = fraction > 0
                ? String.format(Locale.ROOT, "[%s%s] %3d%%  ", "#".repeat(filled), ".".repeat(WIDTH - filled), (int)
                        (fraction * 100))
                : "";
        return bar + rows(progress.rowsRead())
                + (progress.rowsRejected() == 0 ? "" : String.format(Locale.ROOT, ", %,d bad", progress.rowsRejected()))
                + ", " + progress.elapsed().toSeconds() + " s";
    }

    static String rows(long count) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
    }
}
