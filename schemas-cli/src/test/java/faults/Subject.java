package faults;

import static faults.SaleSchema.SALE;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.RecordWriter;
import dev.schemas.io.Sink;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;

/** A sink in one mode, and what it promises. The functions take the address of a {@link Store}. */
record Subject(
        String name,
        Function<Path, Store> store,
        Function<String, Sink> sink,
        Function<String, Flow<Sale>> reader,
        Effect effect,
        Route route) {

    /** What a write does with the old rows, and whether one that fails may leave some of its own. */
    enum Effect {
        REPLACES,
        ADDS,
        REPLACES_AS_IT_GOES,
        ADDS_AS_IT_GOES,
        /** Even a job that fails replaces the old rows, with those that it has come to. */
        RECORDS_THE_RUN;

        boolean adds() {
            return this == ADDS || this == ADDS_AS_IT_GOES;
        }

        boolean isAtomic() {
            return this == REPLACES || this == ADDS;
        }
    }

    /** How rows get to the sink. */
    enum Route {
        JOB,
        WRITER,
        REJECTS;

        void write(Job job, Flow<Sale> rows, Sink sink) {
            switch (this) {
                case JOB -> job.write(rows, sink).run();
                case WRITER -> {
                    try (RecordWriter<Sale> writer = Flow.writer(sink, SALE)) {
                        job.forEach(rows, writer::write);
                        writer.commit();
                    }
                }
                case REJECTS ->
                    job.rejects(sink)
                            .rejectBudget(Long.MAX_VALUE)
                            .count(rows.union(Flow.ofOne(SALE, new Sale(0, "good", "a")))
                                    .check("is good", SALE.note.eq("good")));
            }
        }
    }

    Subject by(Route other) {
        return new Subject(name, store, sink, reader, effect, other);
    }

    /** Returns rows whose keys and partition the new ones share, if they are to be replaced. */
    List<Sale> oldRows() {
        return LongStream.range(0, 10)
                .mapToObj(id -> effect.adds() ? new Sale(-1 - id, "old", "old") : new Sale(id, "old", "a"))
                .toList();
    }

    void write(Store at, List<Sale> rows) {
        route.write(Job.create().threads(2), Flow.of(SALE, rows), sink.apply(at.address()));
    }

    List<Sale> read(Store at) {
        return reader.apply(at.address()).toList();
    }

    @Override
    public String toString() {
        return name;
    }
}
