package dev.schemas.record;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.ListType;
import dev.schemas.vector.ListVector;
import dev.schemas.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Maps a list, a set or an array of objects. All elements of a column are converted in one go. */
abstract class CollectionMapping extends Mapping {
    private final Mapping element;

    CollectionMapping(Mapping element) {
        super(new ListType(element.type, element.allowsNull()));
        this.element = element;
    }

    /**
     * Makes the Java value of some of the elements.
     *
     * @throws Misfit if it cannot hold them all
     */
    abstract Object collect(@Nullable Object[] elements, int from, int to);

    @Override
    final @Nullable Object[] decode(Vector vector, Faults faults) {
        ListVector lists = vector.asLists();
        int[] offsets = lists.offsets();
        @Nullable Object[] out = new Object[lists.size()];
        Skips skips = new Skips(out.length, lists.nulls(), faults);
        @Nullable Object[] elements = element.decode(lists.elements(), skips.inElements(offsets, out.length));
        for (int row = 0; row < out.length; row++) {
            try {
                out[row] = skips.has(row) ? null : collect(elements, offsets[row], offsets[row + 1]);
            } catch (Misfit misfit) {
                faults.report(row, misfit);
            }
        }
        return out;
    }

    @Override
    final Vector encode(@Nullable Object[] values, Faults faults) {
        int[] offsets = new int[values.length + 1];
        boolean[] nulls = null;
        List<@Nullable Object> all = new ArrayList<>(values.length);
        for (int row = 0; row < values.length; row++) {
            Object value = values[row];
            if (value == null) {
                nulls = mark(nulls, row, values.length);
            } else {
                all.addAll(elementsOf(value));
            }
            offsets[row + 1] = all.size();
        }
        @Nullable Object[] elements = all.toArray();
        Faults inElements = faults.inElements(offsets, values.length);
        element.requireElements(elements, "element", inElements);
        return new ListVector(values.length, offsets, element.encode(elements, inElements), nulls);
    }

    @Override
    final Object snapshot(Object given, LongConsumer bytes) {
        List<@Nullable Object> copy = new ArrayList<>(elementsOf(given));
        copy.replaceAll(each -> element.snapshotOrNull(each, bytes));
        bytes.accept((long) Long.BYTES * copy.size());
        return copy;
    }

    @Override
    Mapping member() {
        return element;
    }

    @Override
    boolean hasLogic() {
        return element.hasLogic();
    }

    @Override
    final Object toField(Object value) {
        return Collections.unmodifiableList(new ArrayList<>(elementsOf(value)));
    }

    @Override
    final @Nullable Object fromField(@Nullable Object value) {
        return value instanceof Collection<?> all ? collect(all.toArray(), 0, all.size()) : null;
    }

    @Override
    final Object editInside(Object value, Edit edit) {
        @Nullable Object[] elements = elementsOf(value).toArray();
        for (int i = 0; i < elements.length; i++) {
            Object before = elements[i];
            elements[i] = before == null ? null : element.editInside(before, edit);
        }
        return collect(elements, 0, elements.length);
    }

    private static Collection<?> elementsOf(Object value) {
        return value instanceof Object[] array ? Arrays.asList(array) : (Collection<?>) value;
    }

    static final class OfList extends CollectionMapping {
        OfList(Mapping element) {
            super(element);
        }

        @Override
        Object collect(@Nullable Object[] elements, int from, int to) {
            return from == to
                    ? Collections.emptyList()
                    : Collections.unmodifiableList(Arrays.asList(Arrays.copyOfRange(elements, from, to)));
        }
    }

    static final class OfSet extends CollectionMapping {
        OfSet(Mapping element) {
            super(element);
        }

        @Override
        Object collect(@Nullable Object[] elements, int from, int to) {
            Set<@Nullable Object> set = new LinkedHashSet<>();
            for (int i = from; i < to; i++) {
                if (!set.add(elements[i])) {
                    boolean shown = !((ListType) type).element().isNested();
                    throw new Misfit(shown ? elements[i] : null, "occurs twice in a set; a List would keep both");
                }
            }
            return Collections.unmodifiableSet(set);
        }

        @Override
        boolean hasLogic() {
            return true;
        }
    }

    static final class OfArray extends CollectionMapping {
        private final Object[] empty;

        OfArray(Mapping element, Object[] empty) {
            super(element);
            this.empty = empty;
        }

        @Override
        Object collect(@Nullable Object[] elements, int from, int to) {
            return Arrays.copyOfRange(elements, from, to, empty.getClass());
        }
    }
}
