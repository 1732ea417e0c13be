package dev.schemas;

import dev.schemas.error.DataException;
import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.internal.term.JavaValues;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.Decimals;
import dev.schemas.vector.DoubleVector;
import dev.schemas.vector.LongVector;
import dev.schemas.vector.Selections;
import dev.schemas.vector.Vector;
import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One column of a {@link Table}, as a list that cannot be changed. Primitive access never turns a null into a zero. */
public final class TableColumn<V> extends AbstractList<@Nullable V> implements RandomAccess {
    private final Field field;
    private final JavaValues<V> values;
    private final List<Vector> parts;
    private final int[] starts;

    TableColumn(Field field, JavaValues<V> values, List<Vector> parts, int[] starts) {
        this.field = field;
        this.values = values;
        this.parts = parts;
        this.starts = starts;
    }

    public Field field() {
        return field;
    }

    @Override
    public int size() {
        return starts[parts.size()];
    }

    @Override
    public @Nullable V get(int row) {
        int part = partOf(row);
        return values.get(parts.get(part), row - starts[part]);
    }

    public boolean isNull(int row) {
        int part = partOf(row);
        return parts.get(part).isNull(row - starts[part]);
    }

    /** Returns a value of an integer column, which must not be null. */
    public long getLong(int row) {
        require(field.type().isInteger(), "long");
        return word(row);
    }

    /** Returns a value of a byte, short or int column, which must not be null. */
    public int getInt(int row) {
        require(field.type().isInteger() && field.type() != Scalar.INT64, "int");
        return (int) word(row);
    }

    /** Returns a value of a boolean column, which must not be null. */
    public boolean getBoolean(int row) {
        require(field.type() == Scalar.BOOLEAN, "boolean");
        return word(row) != 0;
    }

    /** Returns the double nearest to a value of a numeric column, which must not be null. */
    public double getDouble(int row) {
        require(field.type().isNumeric(), "double");
        int part = presentPartOf(row);
        Vector vector = parts.get(part);
        if (field.type() instanceof DecimalType decimal) {
            return Decimals.get(decimal, vector, row - starts[part]).doubleValue();
        }
        return vector instanceof DoubleVector doubles
                ? doubles.get(row - starts[part])
                : (double) ((LongVector) vector).get(row - starts[part]);
    }

    /** Returns all values as {@link #getLong} does. */
    public long[] toLongArray() {
        return IntStream.range(0, size()).mapToLong(this::getLong).toArray();
    }

    /** Returns all values as {@link #getInt} does. */
    public int[] toIntArray() {
        return IntStream.range(0, size()).map(this::getInt).toArray();
    }

    /** Returns all values as {@link #getDouble} does. */
    public double[] toDoubleArray() {
        return IntStream.range(0, size()).mapToDouble(this::getDouble).toArray();
    }

    /** Spells a value for people, or returns null. What is sensitive is hidden, even where it is null. */
    public @Nullable String show(int row) {
        int part = partOf(row);
        return field.has(Trait.Sensitive.class)
                ? Messages.HIDDEN
                : TextPrinter.show(field.type(), parts.get(part), row - starts[part]);
    }

    @Override
    public String toString() {
        return IntStream.range(0, size()).mapToObj(this::show).collect(Collectors.joining(", ", "[", "]"));
    }

    private long word(int row) {
        int part = presentPartOf(row);
        return ((LongVector) parts.get(part)).get(row - starts[part]);
    }

    private int partOf(int row) {
        return Selections.rowOfElement(starts, parts.size(), Objects.checkIndex(row, size()));
    }

    private int presentPartOf(int row) {
        int part = partOf(row);
        if (parts.get(part).isNull(row - starts[part])) {
            throw new DataException("the column " + Messages.quote(field.column()) + " is null at index " + row
                    + "; ask isNull first, or take the column of orElse(value)");
        }
        return part;
    }

    private void require(boolean fits, String primitive) {
        if (!fits) {
            throw new ValidationException("the column " + Messages.quote(field.column()) + " is " + field.type()
                    + ", which cannot be read as " + primitive);
        }
    }
}
