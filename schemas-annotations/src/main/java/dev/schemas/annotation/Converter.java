package dev.schemas.annotation;

/**
 * Converts between a type of your own and one that can be stored. It needs a constructor without parameters, is called
 * from several threads and never sees null. A value for which it throws makes a bad row.
 *
 * @param <V> the type in the record
 * @param <S> the stored type: any that a component may have
 */
public interface Converter<V, S> {
    /** Returns what is written for a value; never null. */
    S toStored(V value);

    /** Returns the value for what was read; never null. */
    V fromStored(S stored);
}
