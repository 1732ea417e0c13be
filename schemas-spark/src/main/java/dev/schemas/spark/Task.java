package dev.schemas.spark;

import dev.schemas.batch.Batch;
import dev.schemas.internal.plan.Inputs;
import dev.schemas.internal.plan.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import scala.jdk.javaapi.CollectionConverters;

/** The plan that one of Spark's tasks runs. Each link comes after those of its inputs. */
record Task(List<Link> links) implements Serializable {
    /** Returns the task that gives the rows of some tasks to a link with as many inputs. */
    static Task of(List<Task> inputs, Link link) {
        return new Task(Stream.concat(inputs.stream().flatMap(input -> input.links.stream()), Stream.of(link))
                .toList());
    }

    static Task reading(Link leaf, List<Input> inputs) {
        return new Task(List.of(leaf.reading(inputs)));
    }

    Task then(Link link) {
        return of(List.of(this), link);
    }

    List<Input> inputs() {
        return links.stream().flatMap(link -> link.inputs().stream()).toList();
    }

    /** Tells whether the task only reads. */
    boolean isBare() {
        return links.size() == 1;
    }

    /** Tells whether the task only reads rows that a shuffle holds, so that their number is known. */
    boolean isHeld() {
        return isBare() && links.get(0).step() == Link.PLUMBING;
    }

    /** Returns the number of rows of a task that {@link #isHeld}. */
    long size() {
        return inputs().stream()
                .mapToLong(input -> ((Input.Shuffled) input).rows())
                .sum();
    }

    /** Reads the rows of a task that {@link #isHeld}, on an executor. */
    Iterator<Batch> heldBatches() {
        return CollectionConverters.asJava(CollectionConverters.asScala(inputs().iterator())
                .flatMap(input -> CollectionConverters.asScala(((Input.Shuffled) input).batches())));
    }

    /** Returns one new plan node for each link. The last is the root. */
    List<Plan> nodes() {
        List<Plan> nodes = new ArrayList<>();
        List<Plan> open = new ArrayList<>();
        for (Link link : links) {
            List<Plan> inputs =
                    open.subList(open.size() - link.template().inputs().size(), open.size());
            Plan node = Inputs.replace(link.template(), inputs);
            inputs.clear();
            open.add(node);
            nodes.add(node);
        }
        return nodes;
    }
}
