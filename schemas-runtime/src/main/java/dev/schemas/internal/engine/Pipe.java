package dev.schemas.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A feed and the operators that its batches pass. */
public record Pipe(Feed feed, List<Stage> stages) {
    /**
     * One level of a pipe: an operator, or the feed itself at the first.
     *
     * @param step the step that its bad rows count against
     * @param last whether its batches are the step's result
     */
    record Stage(@Nullable Operator operator, StepCounts step, boolean last) {}

    public static Pipe of(Feed feed, StepCounts step) {
        return new Pipe(feed, List.of(new Stage(null, step, false)));
    }

    public Pipe then(StepCounts step, Operator operator) {
        return new Pipe(
                feed,
                Stream.concat(stages.stream(), Stream.of(new Stage(operator, step, false)))
                        .toList());
    }

    /** Returns this pipe with more to do when it is closed. */
    public Pipe whenClosed(Runnable action) {
        return new Pipe(
                new Feed() {
                    @Override
                    public @Nullable Work next() {
                        return feed.next();
                    }

                    @Override
                    public void close() {
                        Failures.runAll(List.<Runnable>of(feed::close, action));
                    }
                },
                stages);
    }

    /** Marks the batches that now leave the pipe as the result of its last step. */
    public Pipe counted() {
        List<Stage> marked = new ArrayList<>(stages);
        Stage end = marked.remove(marked.size() - 1);
        marked.add(new Stage(end.operator(), end.step(), true));
        return new Pipe(feed, List.copyOf(marked));
    }
}
