package dev.schemas.internal.aggregate;

import dev.schemas.batch.EachValue;
import dev.schemas.batch.Faults;
import dev.schemas.error.JobException;
import dev.schemas.function.UserAggregate;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesBuilder;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a user's aggregate. Its state is the user's object in Java's serialized form, which only this job reads back. */
final class UserStates<V, S extends Serializable> implements Accumulator {
    private static final int ASSUMED_STATE_BYTES = 128;

    private final UserAggregate<V, S, ?> aggregate;
    private final Type input;
    private final boolean sensitive;
    private final List<@Nullable S> states = new ArrayList<>();

    UserStates(UserAggregate<V, S, ?> aggregate, Type input, boolean sensitive) {
        this.sensitive = sensitive;
        this.aggregate = aggregate;
        this.input = input;
    }

    @Override
    public void grow(int groupCount) {
        states.addAll(Collections.nCopies(Math.max(0, groupCount - states.size()), null));
    }

    @Override
    @SuppressWarnings("unchecked") // A wrong class fails inside the user's method, and is reported from there.
    public void add(int[] groups, Vector values) {
        for (int row = 0; row < values.size(); row++) {
            V value = (V) Values.get(input, values, row);
            if (value != null) {
                S state = states.get(groups[row]);
                states.set(groups[row], guarded(() -> aggregate.add(state == null ? aggregate.start() : state, value)));
            }
        }
    }

    @Override
    public void merge(int[] groups, Vector others) {
        BytesVector stored = others.asBytes();
        for (int row = 0; row < stored.size(); row++) {
            if (!stored.isNull(row)) {
                S state = states.get(groups[row]);
                S other = read(stored, row);
                states.set(groups[row], state == null ? other : guarded(() -> aggregate.merge(state, other)));
            }
        }
    }

    @Override
    public Vector states(int from, int to) {
        BytesBuilder out = new BytesBuilder(to - from);
        for (S state : states.subList(from, to)) {
            Values.append(Scalar.BINARY, out, state == null ? null : write(state));
        }
        return out.build();
    }

    @Override
    public long bytes() {
        return (long) ASSUMED_STATE_BYTES * states.size();
    }

    Vector finish(Vector finished, Type result, Faults faults) {
        BytesVector stored = finished.asBytes();
        return EachValue.build(result, stored.size(), null, faults, (row, out) -> {
            S state = stored.isNull(row) ? guarded(aggregate::start) : read(stored, row);
            Values.append(
                    result,
                    out,
                    guarded(() -> Optional.ofNullable(aggregate.finish(state))).orElse(null));
        });
    }

    private <R> R guarded(Supplier<R> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            String problem = "the aggregate " + aggregate.getClass().getName() + " threw "
                    + e.getClass().getName();
            // What it threw may quote a value.
            throw sensitive ? new JobException(problem) : new JobException(problem, e);
        }
    }

    private static byte[] write(Serializable state) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(state);
        } catch (IOException e) {
            throw new JobException("the state of an aggregate cannot be serialized: " + e, e);
        }
        return bytes.toByteArray();
    }

    @SuppressWarnings("unchecked") // The bytes were written from an S.
    private S read(BytesVector stored, int row) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(stored.copy(row)))) {
            return (S) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new JobException("the state of an aggregate cannot be read back: " + e, e);
        }
    }
}
