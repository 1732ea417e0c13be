package dev.schemas.spark;

import static java.util.Objects.requireNonNull;

import dev.schemas.internal.plan.Aggregate;
import dev.schemas.internal.plan.Demands;
import dev.schemas.internal.plan.Join;
import dev.schemas.internal.plan.Numbered;
import dev.schemas.internal.plan.Pick;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.plan.Sort;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.plan.Windowed;
import dev.schemas.internal.plan.Zip;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/** What is known of a job's steps before any runs. */
final class Steps {
    private final Demands demands;
    private final IdentityHashMap<Plan, Integer> indexes = new IdentityHashMap<>();
    private final BitSet serial = new BitSet();
    private final BitSet zipped = new BitSet();

    Steps(Demands demands) {
        this.demands = demands;
        demands.steps().forEach(plan -> indexes.put(plan, indexes.size()));
        for (Plan plan : demands.steps()) {
            if (plan instanceof Zip) {
                streamingInto(plan, true).forEach(step -> zipped.set(index(step)));
            } else if (plan instanceof Pick pick && pick.rows().end() < Long.MAX_VALUE) {
                List<Plan> before = streamingInto(plan, false);
                if (before.stream().anyMatch(Steps::looksBack)) {
                    before.forEach(step -> serial.set(index(step)));
                }
            }
        }
    }

    List<Plan> all() {
        return demands.steps();
    }

    int index(Plan plan) {
        return requireNonNull(indexes.get(plan));
    }

    Demands.Demand demand(Plan plan) {
        return demands.of(plan);
    }

    /** Returns the link that runs a step as it is. */
    Link result(Plan plan) {
        return Link.result(plan, index(plan));
    }

    /**
     * Tells whether a step runs in one task. That is so on the way to a limit if a step there needs the rows before each:
     * spread over tasks, it would read all its input, and find bad rows that the limit should have spared.
     */
    boolean isSerial(Plan plan) {
        return serial.get(index(plan));
    }

    /** Returns the steps whose bad rows would shift the pairs of a zip. */
    BitSet zipped() {
        return zipped;
    }

    private static boolean looksBack(Plan plan) {
        return plan instanceof Numbered || plan instanceof Unique || plan instanceof Pick || plan instanceof Zip;
    }

    /** Lists the steps that run only as far as a later one asks for their rows. */
    private List<Plan> streamingInto(Plan last, boolean sharedToo) {
        List<Plan> found = new ArrayList<>();
        BitSet seen = new BitSet();
        Deque<Plan> open = new ArrayDeque<>(last.inputs());
        while (!open.isEmpty()) {
            Plan plan = open.pop();
            boolean blocks = plan instanceof Sort
                    || plan instanceof Aggregate
                    || plan instanceof Windowed
                    || plan instanceof Join;
            if (!blocks && !seen.get(index(plan)) && (sharedToo || demand(plan).consumers() == 1)) {
                seen.set(index(plan));
                found.add(plan);
                open.addAll(plan.inputs());
            }
        }
        return found;
    }
}
