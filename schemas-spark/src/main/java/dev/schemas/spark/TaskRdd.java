package dev.schemas.spark;

import dev.schemas.internal.plan.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Dependency;
import org.apache.spark.NarrowDependency;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * Tasks as the partitions of one of Spark's collections, which depends on those that they read. What several tasks have in
 * common, such as a lambda and all that it captures, travels once, in Spark's broadcast of the stage.
 */
final class TaskRdd<T> extends RDD<T> {
    /** What is done with each task, on its executor. */
    interface Body<T> extends Serializable {
        Iterator<T> run(Task task, int index);
    }

    private record Common<T>(Body<T> body, List<Plan> templates) implements Serializable {}

    private record Packed(int index, byte[] task) implements Partition {}

    private final List<RDD<?>> parents;
    private final byte[] common;
    private final transient Partition[] tasks;

    /** Spark holds accumulators only weakly, and may run a task again for as long as this collection lives. */
    @SuppressWarnings("UnusedVariable")
    private final transient Body<T> body;

    private TaskRdd(SparkContext spark, List<Reads<?>> reads, List<Task> tasks, Body<T> body) {
        super(
                spark,
                CollectionConverters.asScala(List.<Dependency<?>>copyOf(reads)).toList(),
                ClassTag.apply(Object.class));
        this.parents = reads.stream().<RDD<?>>map(Reads::rdd).toList();
        this.body = body;
        List<Plan> templates = sharedTemplates(tasks);
        this.common = Shipping.pack(new Common<>(body, templates), List.of());
        List<Object> known = known(templates);
        this.tasks = IntStream.range(0, tasks.size())
                .mapToObj(i -> new Packed(i, Shipping.pack(tasks.get(i), known)))
                .toArray(Partition[]::new);
    }

    static <T> TaskRdd<T> of(SparkContext spark, List<Task> tasks, Body<T> body) {
        Map<Integer, Reads<?>> reads = new TreeMap<>();
        for (int task = 0; task < tasks.size(); task++) {
            for (Input input : tasks.get(task).inputs()) {
                if (input instanceof Input.OfSpark part) {
                    reads.computeIfAbsent(part.rdd().id(), id -> new Reads<>(part.rdd()))
                            .add(task, part.partition().index());
                }
            }
        }
        return new TaskRdd<>(spark, List.copyOf(reads.values()), tasks, body);
    }

    private static List<Plan> sharedTemplates(List<Task> tasks) {
        IdentityHashMap<Plan, Integer> users = new IdentityHashMap<>();
        tasks.forEach(task -> task.links().forEach(link -> users.merge(link.template(), 1, Integer::sum)));
        // One task alone may still be too large for a message.
        return users.entrySet().stream()
                .filter(entry -> entry.getValue() > 1 || tasks.size() == 1)
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<Object> known(List<Plan> templates) {
        return Stream.<Object>concat(parents.stream(), templates.stream()).toList();
    }

    @Override
    public Partition[] getPartitions() {
        return tasks;
    }

    @Override
    public scala.collection.Iterator<T> compute(Partition partition, org.apache.spark.TaskContext context) {
        Common<T> shared = Shipping.unpack(common, List.of());
        Task task = Shipping.unpack(((Packed) partition).task(), known(shared.templates()));
        return CollectionConverters.asScala(shared.body().run(task, partition.index()));
    }

    /** Spark asks only to place tasks near their data. A partition that many read must not draw them all to one machine. */
    private static final class Reads<P> extends NarrowDependency<P> {
        private final transient Map<Integer, List<Integer>> byTask = new HashMap<>();
        private final transient Map<Integer, Integer> readers = new HashMap<>();

        Reads(RDD<P> rdd) {
            super(rdd);
        }

        void add(int task, int partition) {
            byTask.computeIfAbsent(task, absent -> new ArrayList<>()).add(partition);
            readers.merge(partition, 1, Integer::sum);
        }

        @Override
        public Seq<Object> getParents(int task) {
            List<Object> own = byTask.getOrDefault(task, List.of()).stream()
                    .filter(partition -> readers.getOrDefault(partition, 0) == 1)
                    .<Object>map(partition -> partition)
                    .toList();
            return CollectionConverters.asScala(own).toList();
        }
    }
}
