package dev.schemas;

import dev.schemas.error.Messages;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * What a job did.
 *
 * @param steps each after those that feed it
 * @param skippedLines the title lines and empty rows that text sources passed over
 * @param peakMemory the most bytes of its budget that the job held at once
 * @param spilledBytes the bytes that it wrote to temporary files
 */
public record Report(
        List<SourceSummary> sources,
        List<StepSummary> steps,
        List<SinkSummary> sinks,
        long skippedLines,
        long peakMemory,
        long spilledBytes,
        Duration elapsed) {
    /**
     * One source.
     *
     * @param rows the rows read, rejected ones included
     * @param ignoredColumns its columns that no field takes
     * @param absentFields the fields that it lacks, which got their default or null
     */
    public record SourceSummary(String name, long rows, List<String> ignoredColumns, List<String> absentFields) {}

    /** One step. For a join, the left rows that found no match, and the right ones if it keeps those. */
    public record StepSummary(
            String name, long rowsIn, long rowsOut, long rowsRejected, long unmatchedLeft, long unmatchedRight) {}

    /** One sink. */
    public record SinkSummary(String name, long rows) {}

    /** Returns the rows of all sources, rejected ones included. */
    public long rowsRead() {
        return sources.stream().mapToLong(SourceSummary::rows).sum();
    }

    /** Returns the sum over all sinks, so a row that went to two counts twice. */
    public long rowsWritten() {
        return sinks.stream().mapToLong(SinkSummary::rows).sum();
    }

    /** Returns the rows that all steps set aside. */
    public long rowsRejected() {
        return steps.stream().mapToLong(StepSummary::rowsRejected).sum();
    }

    /** Returns the report as one line of JSON, with a {@code version} key. */
    public String toJson() {
        return ReportJson.of(this);
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        for (SourceSummary source : sources) {
            out.append(format("Read %,d rows from %s", source.rows(), source.name()))
                    .append(
                            source.ignoredColumns().isEmpty()
                                    ? ""
                                    : "; ignored " + Messages.list(source.ignoredColumns()))
                    .append(source.absentFields().isEmpty() ? "" : "; absent " + Messages.list(source.absentFields()))
                    .append('\n');
        }
        for (StepSummary step : steps) {
            out.append(format("  %-12s %,13d in %,13d out", step.name(), step.rowsIn(), step.rowsOut()))
                    .append(unlessZero(step.rowsRejected(), "rejected"))
                    .append(unlessZero(step.unmatchedLeft(), "unmatched on the left"))
                    .append(unlessZero(step.unmatchedRight(), "unmatched on the right"))
                    .append('\n');
        }
        sinks.forEach(sink -> out.append(format("Wrote %,d rows to %s\n", sink.rows(), sink.name())));
        return out.append(format("Took %.2f s", (double) elapsed.toMillis() / 1000))
                .append(unlessZero(skippedLines, "lines skipped"))
                .append(unlessZero(peakMemory, "bytes of memory at most"))
                .append(unlessZero(spilledBytes, "bytes spilled"))
                .toString();
    }

    private static String unlessZero(long count, String what) {
        return count == 0 ? "" : format(", %,d %s", count, what);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a run-time dependency.
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
