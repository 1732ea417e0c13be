package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Moves the values of one Java type into and out of vectors, a column at a time. Generated code starts from
 * {@link Mappings} and wraps outwards: {@code Mappings.TEXT.optional().list()} is {@code List<Optional<String>>}.
 */
public abstract class Mapping {
    final Type type;

    Mapping(Type type) {
        this.type = type;
    }

    /** The same Java type, marked {@code @Nullable}. */
    public final Mapping nullable() {
        return new NullableMapping(this, false);
    }

    public final Mapping optional() {
        return new NullableMapping(this, true);
    }

    public final Mapping list() {
        return new CollectionMapping.OfList(this);
    }

    public final Mapping set() {
        return new CollectionMapping.OfSet(this);
    }

    /** An array of objects, of the class that {@code empty} has. */
    public final Mapping array(Object[] empty) {
        return new CollectionMapping.OfArray(this, empty);
    }

    /** An array of the primitives that this mapping's values box. */
    public final Mapping primitiveArray() {
        return new PrimitiveArrayMapping((Scalar) type);
    }

    /** A map with this mapping's values as its keys. */
    public final Mapping mapTo(Mapping values) {
        return new MapMapping(this, values);
    }

    /** A user's type that is stored as this one. */
    public final <V, S> Mapping converted(Function<V, S> toStored, Function<S, V> fromStored) {
        return new ConvertedMapping<>(this, toStored, fromStored, true);
    }

    /** Returns a new array of the vector's values, in any of its forms. A value that is reported is null there. */
    abstract @Nullable Object[] decode(Vector vector, Faults faults);

    /** Makes a vector that shares nothing with the values. Any of them may be null. The array may be overwritten. */
    abstract Vector encode(@Nullable Object[] values, Faults faults);

    /** Returns what {@link #encode} takes in a value's place and the user cannot change; see {@link RecordCodec#snapshot}. */
    Object snapshot(Object given, LongConsumer bytes) {
        if (given instanceof String text) {
            bytes.accept(text.length());
        }
        return given;
    }

    final @Nullable Object snapshotOrNull(@Nullable Object given, LongConsumer bytes) {
        return given == null ? null : snapshot(given, bytes);
    }

    /** Returns the mapping of a list's elements or a map's keys, unless those are primitives or there are none. */
    @Nullable
    Mapping member() {
        return null;
    }

    /** Tells whether the declaration allows a value to be missing. */
    boolean allowsNull() {
        return false;
    }

    /** Tells whether decoding may refuse or change a value that fits the logical type. */
    boolean hasLogic() {
        return false;
    }

    /** Returns a value as its typed field presents it: without {@code Optional}, a set as a list, a char as text. */
    @Nullable
    Object toField(Object value) {
        return value;
    }

    /**
     * Undoes {@link #toField}, and takes any number that has an exact equal in the Java type.
     *
     * @throws dev.schemas.error.Misfit if there is none
     */
    @Nullable
    Object fromField(@Nullable Object value) {
        return value;
    }

    /** Returns a copy of a record, or of the records in a list, with one member changed. */
    @Nullable
    Object editInside(Object value, Edit edit) {
        throw new ValidationException(edit.field() + " leads through " + type + ", which has no fields");
    }

    /** Returns a Java value in the form that {@link Values} takes, or throws {@link Misfit}. */
    final @Nullable Object toLogical(@Nullable Object value) {
        return Values.get(type, encode(new @Nullable Object[] {value}, Faults.THROW), 0);
    }

    /** Reports each null element, key or value, unless the declaration allows it. */
    final void requireElements(@Nullable Object[] values, String what, Faults faults) {
        for (int i = 0; !allowsNull() && i < values.length; i++) {
            if (values[i] == null) {
                faults.report(i, null, "holds a null " + what);
            }
        }
    }

    /** Marks a row in a mask that is made on first use. */
    static boolean[] mark(boolean @Nullable [] mask, int row, int size) {
        boolean[] marked = mask == null ? new boolean[size] : mask;
        marked[row] = true;
        return marked;
    }
}
