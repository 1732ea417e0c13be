package dev.schemas.dataset;

import dev.schemas.error.Messages;
import dev.schemas.error.Problems;
import dev.schemas.error.ValidationException;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which fields of a row go into folder names, and which into files.
 *
 * @param keys the indexes of the partition fields, outermost first
 */
record Partitioning(RowType rowType, List<Integer> keys) implements Serializable {
    static Partitioning of(Target target, RowType rowType) {
        List<String> names = target.keys();
        List<Integer> keys = names == null
                ? IntStream.range(0, rowType.size())
                        .filter(i -> rowType.field(i).has(Trait.Partition.class))
                        .boxed()
                        .toList()
                : names.stream()
                        .map(name -> indexOf(target, rowType, name))
                        .distinct()
                        .toList();
        Problems problems = new Problems();
        keys.forEach(key -> problems.check(() -> checkKey(target, rowType.field(key))));
        problems.raise();
        if (keys.size() == rowType.size()) {
            throw new ValidationException(target.name() + ": every field would be in a folder's name, and none in the"
                    + " files; name fewer in partitionBy");
        }
        if (keys.isEmpty() && target.mode() == Mode.REPLACE_PARTITIONS) {
            throw new ValidationException(target.name() + ": replacePartitions() needs partition fields; mark them"
                    + " @Partition or name them in partitionBy, or use replace()");
        }
        return new Partitioning(rowType, keys);
    }

    List<Field> keyFields() {
        return keys.stream().map(rowType::field).toList();
    }

    /** Returns the indexes of the fields that the files hold. */
    int[] storedIndexes() {
        return IntStream.range(0, rowType.size()).filter(i -> !keys.contains(i)).toArray();
    }

    RowType stored() {
        return new RowType(Arrays.stream(storedIndexes())
                .mapToObj(i -> rowType.field(i).without(Trait.Partition.class))
                .toList());
    }

    private static int indexOf(Target target, RowType rowType, String name) {
        List<Integer> found = IntStream.range(0, rowType.size())
                .filter(i -> rowType.field(i).name().equals(name)
                        || rowType.field(i).column().equals(name))
                .boxed()
                .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        throw new ValidationException(target.name() + ": partitionBy: "
                + (found.isEmpty()
                        ? "no field " + Messages.quote(name) + Messages.suggestion(name, rowType.columns())
                        : "several fields are named " + Messages.quote(name) + "; rename one.")
                + " Fields here: " + Messages.list(rowType.columns()));
    }

    private static void checkKey(Target target, Field field) {
        String problem = null;
        if (field.type().isNested() || field.type() == Scalar.BINARY || field.type() == Scalar.JSON) {
            problem = "it is " + field.type();
        } else if (field.has(Trait.Sensitive.class)) {
            problem = "it is @Sensitive, and a folder's name is shown in errors";
        } else if (field.column().isEmpty()
                || field.column().startsWith(".")
                || field.column().startsWith("_")) {
            problem = "its column's name would make the folders hidden";
        }
        if (problem != null) {
            throw new ValidationException(target.name() + ": " + field.label() + " cannot name partitions, as "
                    + problem + "; partition by another field");
        }
    }
}
