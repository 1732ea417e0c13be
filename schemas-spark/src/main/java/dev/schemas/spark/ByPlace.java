package dev.schemas.spark;

import dev.schemas.internal.plan.Numbered;
import dev.schemas.internal.plan.Pick;
import dev.schemas.internal.plan.Zip;
import java.util.ArrayList;
import java.util.List;

/** The steps that go by each row's index. The rows are held and counted, so that each task knows where its own begin. */
record ByPlace(Steps steps, Stages stages) {
    Rows number(Numbered plan, Rows input) {
        Rows held = stages.hold(input);
        long[] starts = starts(held);
        Rows numbered = held.numbered(task -> starts[task]);
        return numbered.then(Link.result(numbered.firstColumns(plan.rowType().size()), steps.index(plan)));
    }

    List<Task> pick(Pick plan, Rows input) {
        Rows held = plan.rows() instanceof Pick.Last
                ? stages.hold(input.then(Link.plumbing(plan)))
                : plan.rows().end() == Long.MAX_VALUE || input.isHeld()
                        ? stages.hold(input)
                        : first(input, plan.rows().end());
        long[] starts = starts(held);
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < held.tasks().size(); i++) {
            Pick.Rows own = plan.rows().within(starts[i], starts[i + 1] - starts[i], starts[starts.length - 1]);
            if (own.end() > (own instanceof Pick.Range range ? range.from() : 0)) {
                tasks.add(held.tasks()
                        .get(i)
                        .then(Link.result(new Pick(plan.step(), held.node(), own), steps.index(plan))));
            }
        }
        return tasks;
    }

    /** Each task of the left reads the stretch of the right that lies beside it. */
    List<Task> zip(Zip plan, Rows leftInput, Rows rightInput) {
        Rows left = stages.hold(leftInput);
        Rows right = stages.hold(rightInput);
        long[] lefts = starts(left);
        long[] rights = starts(right);
        Link link = steps.result(plan);
        // If the lengths differ, the step itself says so.
        if (right.isSingle() || lefts[lefts.length - 1] != rights[rights.length - 1]) {
            return List.of(Task.of(
                    List.of(
                            stages.single(left).tasks().get(0),
                            stages.single(right).tasks().get(0)),
                    link));
        }
        List<Task> tasks = new ArrayList<>();
        int from = 0;
        for (int i = 0; i < left.tasks().size(); i++) {
            while (from + 1 < right.tasks().size() && rights[from + 1] <= lefts[i]) {
                from++;
            }
            int to = from + 1;
            while (rights[to] < lefts[i + 1]) {
                to++;
            }
            Rows beside = stages.single(right.with(right.tasks().subList(from, to)));
            Link stretch = range(beside, lefts[i] - rights[from], lefts[i + 1] - rights[from]);
            tasks.add(Task.of(
                    List.of(left.tasks().get(i), beside.then(stretch).tasks().get(0)), link));
        }
        return tasks;
    }

    static Link range(Rows rows, long from, long to) {
        return Link.plumbing(new Pick("limit", rows.node(), new Pick.Range(from, to)));
    }

    /**
     * Holds the first rows, running ever more tasks at once until there are enough. A task that may have gone past the last
     * of them does not count, and runs again once it can be told just where to stop.
     */
    private Rows first(Rows input, long count) {
        List<Task> held = new ArrayList<>();
        long wanted = count;
        int wave = 1;
        while (wanted > 0 && held.size() < input.tasks().size()) {
            int size = Math.min(wave, input.tasks().size() - held.size());
            Rows some = input.with(input.tasks().subList(held.size(), held.size() + size))
                    .then(range(input, 0, wanted));
            Stages.Ended attempt = stages.attempt(some, Hold.of(some));
            int sound = 0;
            long given = 0;
            for (Tally tally : attempt.tallies()) {
                if (given > 0 && (tally.endedEarly() || given + tally.rows() >= wanted)) {
                    break;
                }
                given += tally.rows();
                sound++;
            }
            stages.accept(attempt, sound);
            held.addAll(
                    attempt.shuffle(input.type(), input.used()).each().tasks().subList(0, sound));
            wanted -= given;
            wave = sound < size ? 1 : Math.max(4 * size, stages.packing().cores());
        }
        return input.with(held);
    }

    /** Returns the index of each task's first row, and then the number of all. */
    private static long[] starts(Rows held) {
        long[] starts = new long[held.tasks().size() + 1];
        for (int i = 0; i < held.tasks().size(); i++) {
            starts[i + 1] = starts[i] + held.tasks().get(i).size();
        }
        return starts;
    }
}
