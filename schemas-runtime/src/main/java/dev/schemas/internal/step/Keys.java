package dev.schemas.internal.step;

import dev.schemas.internal.term.Output;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Trait;
import java.util.List;

/** Keeps a row type from claiming a key or uniqueness that its rows no longer have, which DDL would then enforce. */
final class Keys {
    private Keys() {}

    static Field stripped(Field field) {
        return field.without(Trait.Key.class).without(Trait.Unique.class);
    }

    static RowType stripped(RowType row) {
        return row.map(Keys::stripped);
    }

    static List<Output> keptIfWhole(RowType input, List<Output> outputs) {
        if (keyCount(input) == keyCount(Output.rowType(outputs))) {
            return outputs;
        }
        return outputs.stream()
                .map(output -> new Output(output.field().without(Trait.Key.class), output.term()))
                .toList();
    }

    private static long keyCount(RowType row) {
        return row.fields().stream().filter(field -> field.has(Trait.Key.class)).count();
    }
}
