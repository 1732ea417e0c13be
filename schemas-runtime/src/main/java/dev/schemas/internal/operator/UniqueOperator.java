package dev.schemas.internal.operator;

import dev.schemas.batch.Batch;
import dev.schemas.batch.BatchFaults;
import dev.schemas.batch.Rejects;
import dev.schemas.error.Messages;
import dev.schemas.internal.engine.OrderedFeed;
import dev.schemas.internal.engine.Reservation;
import dev.schemas.internal.key.KeyTable;
import dev.schemas.internal.plan.Unique;
import dev.schemas.internal.term.Term;
import dev.schemas.io.Chunk;
import dev.schemas.text.TextPrinter;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds repeated keys. Its batches have the key's values as last columns. */
final class UniqueOperator implements OrderedFeed.Step {
    private final Unique plan;
    private final Reservation memory;
    private final KeyTable seen = new KeyTable();

    UniqueOperator(Unique plan, Reservation memory) {
        this.plan = plan;
        this.memory = memory;
    }

    @Override
    public Chunk take(Batch batch) {
        int width = plan.rowType().size();
        List<Vector> key = batch.columns().subList(width, batch.columns().size());
        int next = seen.size();
        int[] ids = seen.add(key, batch.size());
        memory.resize(seen.bytes());
        BatchFaults faults = RowOperators.faultsOf(plan.rowType(), batch);
        for (int row = 0; row < ids.length; row++) {
            int at = row;
            if (ids[row] == next) {
                next++;
            } else if (key.stream().noneMatch(column -> column.isNull(at))) {
                faults.report(
                        row,
                        plan.key().stream().map(Term::toString).collect(Collectors.joining(", ")),
                        show(key, row),
                        plan.rule(),
                        null);
            }
        }
        return Chunk.of(rejects -> faults.dropFrom(
                batch.withColumns(batch.columns().subList(0, width)), plan.fatal() ? Rejects.THROW : rejects));
    }

    private String show(List<Vector> key, int row) {
        return IntStream.range(0, key.size())
                .mapToObj(i -> plan.key().get(i).isSensitive()
                        ? Messages.HIDDEN
                        : TextPrinter.show(plan.key().get(i).type(), key.get(i), row))
                .collect(Collectors.joining(", "));
    }

    @Override
    public void close() {
        memory.close();
    }
}
