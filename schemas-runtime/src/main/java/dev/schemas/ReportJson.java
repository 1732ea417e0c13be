package dev.schemas;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The JSON form of a {@link Report}. Its keys are spelt out here, so that no change to the records moves them. */
final class ReportJson {
    private static final int VERSION = 1;

    private ReportJson() {}

    static String of(Report report) {
        ObjectNode root = JsonNodeFactory.instance
                .objectNode()
                .put("version", VERSION)
                .put("rowsRead", report.rowsRead())
                .put("rowsWritten", report.rowsWritten())
                .put("rowsRejected", report.rowsRejected())
                .put("skippedLines", report.skippedLines())
                .put("peakMemoryBytes", report.peakMemory())
                .put("spilledBytes", report.spilledBytes())
                .put("elapsedMillis", report.elapsed().toMillis());
        ArrayNode sources = root.putArray("sources");
        for (Report.SourceSummary source : report.sources()) {
            ObjectNode node = sources.addObject().put("name", source.name()).put("rows", source.rows());
            source.ignoredColumns().forEach(node.putArray("ignoredColumns")::add);
            source.absentFields().forEach(node.putArray("absentFields")::add);
        }
        ArrayNode steps = root.putArray("steps");
        for (Report.StepSummary step : report.steps()) {
            steps.addObject()
                    .put("name", step.name())
                    .put("rowsIn", step.rowsIn())
                    .put("rowsOut", step.rowsOut())
                    .put("rowsRejected", step.rowsRejected())
                    .put("unmatchedLeft", step.unmatchedLeft())
                    .put("unmatchedRight", step.unmatchedRight());
        }
        ArrayNode sinks = root.putArray("sinks");
        report.sinks()
                .forEach(sink -> sinks.addObject().put("name", sink.name()).put("rows", sink.rows()));
        return root.toString();
    }
}
