package dev.schemas.flow;

import dev.schemas.Job;
import dev.schemas.spark.Sessions;
import dev.schemas.spark.SparkEngine;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Runs the random plans on Spark, cut into as many tasks as can be. */
class DifferentialOnSparkTest extends DifferentialTest {
    /** The last of the usual three has an empty table. */
    static IntStream seeds() {
        return IntStream.range(2, 2 + Integer.getInteger("seeds", 3));
    }

    @Override
    void check(RandomQuery query, List<List<Object>> expected, Random random) {
        SparkEngine engine = Sessions.smallTasks()
                .partitions(2 + random.nextInt(3))
                .broadcastBytes(random.nextBoolean() ? 0 : 1 << 20);
        Job job = Job.create().on(engine);
        assertSame(
                query, List.of(job, job, job.unoptimized(), job.memory(300_000)).get(random.nextInt(4)), expected);
    }

    @Override
    Job job() {
        return Job.create().on(Sessions.smallTasks());
    }
}
