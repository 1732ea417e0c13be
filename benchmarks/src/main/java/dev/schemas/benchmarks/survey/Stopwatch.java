package dev.schemas.benchmarks.survey;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Repeats a job, after a first run, for some seconds and at least twice, and takes its best time. */
record Stopwatch(Bench bench, double seconds) {
    private interface Work {
        void run(Path output) throws Exception;
    }

    double ours(Cell cell, int threads) throws Exception {
        return best(output -> cell.ours().run(cell.output(), threads, output));
    }

    Times besideDuckDb(Cell cell) throws Exception {
        List<Supplier<String>> last = new ArrayList<>();
        double ours = best(output -> {
            last.clear();
            last.add(cell.ours().run(cell.output(), Bench.THREADS, output));
        });
        Digest expected = Digest.of(bench, cell, "(" + cell.sql() + ")");
        boolean right = expected.agrees(Digest.of(bench, cell, last.remove(0).get()));
        double duckDb = best(output -> bench.execute(cell.output().statement(cell.sql(), output)));
        return new Times(ours, right, expected.rows(), duckDb, "", Double.NaN);
    }

    Times withPeers(Cell cell, Times times) throws Exception {
        Times fastest = times;
        for (Cell.Peer peer : cell.peers()) {
            double time = best(output -> {
                if (peer.job().call() != times.rows()) {
                    throw new IllegalStateException(peer.library() + " lost rows in " + cell.name());
                }
            });
            if (fastest.library().isEmpty() || time < fastest.peer()) {
                fastest = new Times(times.ours(), times.right(), times.rows(), times.duckDb(), peer.library(), time);
            }
        }
        return fastest;
    }

    private double best(Work work) throws Exception {
        long best = time(work);
        long end = System.nanoTime() + (long) (seconds * 1e9);
        // A job that takes seconds varies little.
        for (int left = best > 2e9 ? 1 : 2; left > 0 || System.nanoTime() - end < 0; left--) {
            best = Math.min(best, time(work));
        }
        return (double) best / 1e6;
    }

    private long time(Work work) throws Exception {
        Path output = bench.emptyOutput();
        long start = System.nanoTime();
        work.run(output);
        return System.nanoTime() - start;
    }
}
