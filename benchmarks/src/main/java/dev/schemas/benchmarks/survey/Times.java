package dev.schemas.benchmarks.survey;

/**
 * The best times of one job on one input, in milliseconds.
 *
 * @param right whether our result is DuckDB's
 * @param library the fastest Java peer, or nothing if the job has none
 */
record Times(double ours, boolean right, long rows, double duckDb, String library, double peer) {
    double againstDuckDb() {
        return duckDb / ours;
    }

    double againstPeer() {
        return peer / ours;
    }
}
