package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.internal.job.Settings;
import dev.schemas.type.RowType;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import scala.Function1;
import scala.Tuple2;

/** Runs stages, each to its end before the next is planned, so that the plan can go by real sizes. */
final class Stages {
    private final SparkContext spark;
    private final Settings settings;
    private final SparkJobs jobs;
    private final Books books;
    private final Packing packing;
    private final BitSet unforgiving;
    private final Runnable meanwhile;
    private final Stage.BadRows badRows;

    /** A stage that has ended, with the collection that reads its shuffle. */
    record Ended(Stage stage, List<Task> tasks, RDD<Tuple2<Long, byte[]>> shuffled) {
        Tally tally(int task) {
            return requireNonNull(stage.tallies().of(task));
        }

        List<Tally> tallies() {
            return IntStream.range(0, tasks.size()).mapToObj(this::tally).toList();
        }

        Shuffle shuffle(RowType type, BitSet used) {
            return new Shuffle(shuffled, type, used, stage.exit().targets(), tasks.size(), stage.tallies());
        }
    }

    /**
     * Prepares the stages of one job.
     *
     * @param unforgiving the steps whose bad rows always fail the job
     * @param meanwhile run again and again while Spark works; it throws to cancel
     */
    Stages(
            SparkContext spark,
            Settings settings,
            SparkJobs jobs,
            Books books,
            Packing packing,
            BitSet unforgiving,
            Runnable meanwhile) {
        this(
                spark,
                settings,
                jobs,
                books,
                packing,
                unforgiving,
                meanwhile,
                settings.rejects() == null ? Stage.BadRows.FAIL : Stage.BadRows.SET_ASIDE);
    }

    private Stages(
            SparkContext spark,
            Settings settings,
            SparkJobs jobs,
            Books books,
            Packing packing,
            BitSet unforgiving,
            Runnable meanwhile,
            Stage.BadRows badRows) {
        this.spark = spark;
        this.settings = settings;
        this.jobs = jobs;
        this.books = books;
        this.packing = packing;
        this.unforgiving = unforgiving;
        this.meanwhile = meanwhile;
        this.badRows = badRows;
    }

    /** Returns stages that drop bad rows and tell nobody. */
    Stages quiet() {
        return new Stages(spark, settings, jobs, books, packing, unforgiving, meanwhile, Stage.BadRows.IGNORE);
    }

    /** Returns stages for the job's rejects, which nothing cancels and which have no rejects of their own. */
    Stages forRejects() {
        return new Stages(spark, settings, jobs, books, packing, unforgiving, () -> {}, Stage.BadRows.FAIL);
    }

    Packing packing() {
        return packing;
    }

    /** Computes rows once, so that they can be counted and read again. */
    Rows hold(Rows rows) {
        return rows.isHeld() ? rows : packing.read(run(rows, Hold.of(rows)).shuffle(rows.type(), rows.used()));
    }

    /** Brings all rows to one task, in their order. */
    Rows single(Rows rows) {
        if (rows.isSingle()) {
            return rows;
        }
        Rows bare = rows.tasks().stream().allMatch(Task::isBare) ? rows : hold(rows);
        List<Input> inputs =
                bare.tasks().stream().flatMap(task -> task.inputs().stream()).toList();
        return bare.with(List.of(Task.reading(bare.tasks().get(0).links().get(0), inputs)));
    }

    /** Sends some columns of the rows by a route. */
    Shuffle scatter(Rows rows, Route route, IntStream columns) {
        Scatter exit =
                new Scatter(rows.type(), rows.used(), route, columns.boxed().toList());
        return run(rows, exit).shuffle(exit.sentType(), exit.sentUsed());
    }

    /**
     * Runs a stage and counts its tasks in their order. A failure cancels the later ones as soon as all earlier ones are
     * known to be sound, unless their bad rows are still to be fetched from the shuffle.
     */
    Ended run(Rows rows, Exit exit) {
        Stage stage = stage(rows, exit);
        AtomicInteger counted = new AtomicInteger();
        Runnable count = () -> {
            for (Tally tally = stage.tallies().of(counted.get());
                    tally != null;
                    tally = stage.tallies().of(counted.get())) {
                books.count(rows.tasks().get(counted.getAndIncrement()), tally);
                if (tally.failure() != null && badRows != Stage.BadRows.SET_ASIDE) {
                    throw tally.failure();
                }
            }
        };
        Ended ended = execute(rows, stage, count);
        count.run();
        books.settle(ended.tallies(), ended.shuffled(), stage.rejectTarget());
        return ended;
    }

    /** Runs a stage of which nothing counts until it is accepted. */
    Ended attempt(Rows rows, Exit exit) {
        return execute(rows, stage(rows, exit), () -> {});
    }

    /** Counts the first tasks of an attempt. */
    void accept(Ended attempt, int tasks) {
        IntStream.range(0, tasks).forEach(task -> books.count(attempt.tasks().get(task), attempt.tally(task)));
        books.settle(
                attempt.tallies().subList(0, tasks),
                attempt.shuffled(),
                attempt.stage().rejectTarget());
    }

    /** Runs tasks for their results, which come to the driver. */
    <T> List<T> collect(List<Task> tasks, TaskRdd.Body<T> body) {
        return jobs.await(TaskRdd.of(spark, tasks, body).toJavaRDD().collectAsync(), meanwhile);
    }

    private Stage stage(Rows rows, Exit exit) {
        Tallies tallies = new Tallies();
        spark.register(tallies);
        int slots =
                spark.isLocal() ? spark.defaultParallelism() : spark.getConf().getInt("spark.executor.cores", 0);
        return new Stage(
                exit,
                rows.used(),
                settings.level(),
                settings.memory().orElse(0),
                slots,
                badRows,
                settings.budget().most(),
                unforgiving,
                tallies);
    }

    /** Reading a partition to which nothing is sent makes Spark run the tasks before the shuffle, and no more. */
    private Ended execute(Rows rows, Stage stage, Runnable count) {
        RDD<Tuple2<Long, byte[]>> result = TaskRdd.of(spark, rows.tasks(), stage);
        RDD<Tuple2<Long, byte[]>> awaited = result;
        if (stage.shuffles()) {
            int empty = stage.rejectTarget() + 1;
            result = Shuffle.of(result, empty + 1);
            awaited = PartitionPruningRDD.create(
                    result, (Function1<Object, Object> & Serializable) partition -> partition.equals(empty));
        }
        jobs.await(awaited.toJavaRDD().countAsync(), () -> {
            count.run();
            meanwhile.run();
        });
        return new Ended(stage, rows.tasks(), result);
    }
}
