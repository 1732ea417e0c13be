package dev.schemas.xml;

import dev.schemas.batch.Faults;
import dev.schemas.text.CellRules;
import dev.schemas.text.Slices;
import dev.schemas.text.TextParser;
import dev.schemas.text.TypeInference;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;

/** Reads the text of attributes and elements as values that are not nested. */
final class LeafReader implements ValueReader {
    private final Type type;
    private final Context context;
    private final TextParser parser;
    private final boolean trims;
    private final boolean emptyIsValue;

    LeafReader(Field field, Context context) {
        this.type = field.type();
        this.context = context;
        this.parser = TextParser.of(field);
        this.trims = !CellRules.isText(type) || context.settings().trim;
        this.emptyIsValue = type == Scalar.TEXT || type == Scalar.BINARY || type == Scalar.URI;
    }

    @Override
    public Vector read(Nodes nodes, int[] at, Faults faults) {
        int[] starts = new int[at.length];
        int[] ends = new int[at.length];
        boolean[] nulls = new boolean[at.length];
        boolean anyNull = false;
        for (int i = 0; i < at.length; i++) {
            int node = at[i];
            boolean present = node != ABSENT && !nodes.isNil(node);
            if (present && nodes.after(node) > node + 1 && nodes.hasElements(node)) {
                present = type == Scalar.TEXT;
                if (present) {
                    starts[i] = nodes.text.length();
                    nodes.text.append(Markup.content(nodes, node));
                    ends[i] = nodes.text.length();
                } else {
                    faults.report(
                            i, null, "holds elements, not a value" + context.remedy("; declare a record for them"));
                }
            } else if (present) {
                starts[i] = trims ? nodes.trimmedStart(nodes.start(node), nodes.end(node)) : nodes.start(node);
                ends[i] = trims ? nodes.trimmedEnd(starts[i], nodes.end(node)) : nodes.end(node);
                present = emptyIsValue || starts[i] < ends[i];
            }
            if (present && type == Scalar.BINARY) {
                String unbroken = nodes.text.string(starts[i], ends[i]).replaceAll("\\s", "");
                starts[i] = nodes.text.length();
                nodes.text.append(unbroken);
                ends[i] = nodes.text.length();
            }
            nulls[i] = !present;
            anyNull |= !present;
        }
        return parse(new Slices(nodes.text.data(), starts, ends, at.length, anyNull ? nulls : null), faults);
    }

    private Vector parse(Slices text, Faults faults) {
        if (!context.sampled()) {
            return parser.parse(text, faults);
        }
        Faults withRemedy = (row, column, value, rule, cause) ->
                faults.report(row, column, value, rule + context.remedy(""), cause);
        Vector values = parser.parse(text, withRemedy);
        TypeInference.checkUnchanged(type, text, withRemedy);
        return values;
    }
}
