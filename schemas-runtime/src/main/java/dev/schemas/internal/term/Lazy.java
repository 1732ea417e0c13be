package dev.schemas.internal.term;

import dev.schemas.function.SerializableSupplier;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A value that a kernel needs but cannot serialize: it is made again, once, wherever it is used. */
public final class Lazy<T> implements Serializable {
    private final SerializableSupplier<T> maker;
    private transient volatile @Nullable T value;

    /** Makes the value at once too, so that a mistake in it surfaces while its step is added. */
    public Lazy(SerializableSupplier<T> maker) {
        this.maker = maker;
        this.value = maker.get();
    }

    public T get() {
        T made = value;
        if (made == null) {
            made = maker.get();
            value = made;
        }
        return made;
    }
}
