package dev.schemas.internal.job;

import dev.schemas.internal.job.JobRun.Write;
import dev.schemas.io.Sink;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lets the sinks of one job that write to the same place agree on it. */
public final class Destinations {
    private Destinations() {}

    /** Returns the writes for one run, in which sinks with the same destination share it if they can. */
    public static List<Write> share(List<Write> writes) {
        Map<Object, List<Integer>> places = IntStream.range(0, writes.size())
                .boxed()
                .collect(Collectors.groupingBy(i -> writes.get(i).sink().destination()));
        List<Write> joined = new ArrayList<>(writes);
        for (List<Integer> indexes : places.values()) {
            List<Sink> given = indexes.stream().map(i -> writes.get(i).sink()).toList();
            List<Sink> sinks = given.size() == 1 ? given : given.get(0).shareDestination(given);
            for (int i = 0; i < sinks.size(); i++) {
                Write write = writes.get(indexes.get(i));
                joined.set(indexes.get(i), new Write(write.plan(), write.rowType(), sinks.get(i)));
            }
        }
        return joined;
    }
}
