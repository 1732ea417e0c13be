package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.internal.function.TextSearches;
import dev.schemas.internal.plan.Plan;
import dev.schemas.internal.term.FieldPath;
import dev.schemas.internal.term.Output;
import java.util.List;
import java.util.stream.IntStream;

/** The verb that makes several fields of one text. */
public final class Splits {
    private Splits() {}

    public static Plan split(Plan input, FieldPath target, String separator, List<String> names) {
        if (names.isEmpty()) {
            throw new ValidationException("name a field for each part");
        }
        Edits edits = new Edits(input.rowType())
                .replace(
                        List.of(target),
                        (scope, member, path) -> IntStream.range(0, names.size())
                                .mapToObj(i -> Output.named(
                                        names.get(i), TextSearches.part(member.term(), separator, i, names.size())))
                                .toList());
        return Shapes.project("split", input, edits.outputs());
    }
}
