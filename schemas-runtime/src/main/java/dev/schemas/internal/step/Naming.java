package dev.schemas.internal.step;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Named;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.expr.Projection;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Lookup;
import dev.schemas.internal.term.Output;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Field;
import dev.schemas.type.Names;
import dev.schemas.type.RowType;

/** Gives computed values their fields. */
final class Naming {
    private Naming() {}

    /** Names a column of a result: as the user said, else as the field that it is, else after its operation. */
    static Output output(Projection projection, Term term, RowType input) {
        if (projection instanceof Named named) {
            return as(named.target(), term);
        }
        if (term instanceof Term.Column column && Lookup.isPath(projection.node())) {
            return new Output(column.field(), term);
        }
        return Output.named(nameOf(projection.node(), input), term);
    }

    /** Gives a value the name of a new column, or the name and type of a typed field. It may still hold null. */
    static Output as(Node target, Term term) {
        if (target instanceof Node.NameRef name) {
            return Output.named(name.name(), term);
        }
        if (!(target instanceof Node.FieldRef ref) || ref.declared() == null) {
            throw new ValidationException(target + " is computed, but a field or a name is needed here");
        }
        Field declared = Keys.stripped(ref.declared()).withOwner(ref.path().size() == 1 ? ref.owner() : null);
        return Coercion.assign(term, declared.withNullable(term.nullable()));
    }

    private static String nameOf(Node node, RowType input) {
        if (Lookup.isPath(node)) {
            return Lookup.path(input, node).fieldIn(input).column();
        }
        if (!(node instanceof Node.Call call)) {
            return "value";
        }
        if (call.op() == Op.WHERE && call.arguments().get(0).equals(Node.call(Op.COUNT))) {
            return "count_" + nameOf(call.arguments().get(1), input);
        }
        String inner = call.arguments().isEmpty() || call.op() == Op.AND || call.op() == Op.OR
                ? ""
                : nameOf(call.arguments().get(0), input);
        return call.op() == Op.WHERE || call.op() == Op.OVER
                ? inner
                : Names.snakeCase(call.op().toString()) + (inner.isEmpty() ? "" : "_" + inner);
    }
}
