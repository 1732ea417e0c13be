package dev.schemas.jdbc;

import dev.schemas.bind.ColumnMatch;
import dev.schemas.ddl.Limits;
import dev.schemas.error.Messages;
import dev.schemas.jdbc.SqlColumn.Form;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * How fields fit the columns of a table. A column that would round or shift values is refused outright; one that is
 * merely too small for some has each value checked.
 */
record TableFit(List<ColumnWriter> writers, List<String> problems) {
    /** Fits whole rows, which must fill each column that needs a value. */
    static TableFit of(Database database, String label, List<SqlColumn> columns, RowType row) {
        return of(database, label, columns, row, true);
    }

    /** Fits fields to their own columns, whatever others there are. */
    static TableFit ofFields(Database database, String label, List<SqlColumn> columns, RowType row) {
        return of(database, label, columns, row, false);
    }

    private static TableFit of(Database database, String label, List<SqlColumn> columns, RowType row, boolean whole) {
        ColumnMatch match =
                ColumnMatch.of(label, columns.stream().map(SqlColumn::name).toList(), row);
        List<ColumnWriter> writers = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < row.size(); i++) {
            Field field = row.field(i);
            if (match.columnOf(i) < 0) {
                problems.add("no column " + Messages.quote(field.column()) + " for " + field.label()
                        + Messages.suggestion(field.column(), match.unmatchedColumns())
                        + " Add it with migrate(schema), or remove the field from the flow");
                continue;
            }
            SqlColumn column = columns.get(match.columnOf(i));
            Optional<String> fault = fault(database, column, field);
            fault.ifPresentOrElse(problems::add, () -> writers.add(new ColumnWriter(database, column, field)));
        }
        for (SqlColumn column : columns) {
            if (whole && match.unmatchedColumns().contains(column.name()) && !column.nullable() && !column.filled()) {
                problems.add("column " + Messages.quote(column.name()) + " is NOT NULL and has no default, but no field"
                        + " fills it; add a field, or give the column a default");
            }
        }
        return new TableFit(writers, problems);
    }

    /** Says why a column cannot take a field. */
    static Optional<String> fault(Database database, SqlColumn column, Field field) {
        int longest = field.trait(Trait.Length.class).map(Trait.Length::max).orElse(Limits.NONE);
        Optional<String> harm;
        if (column.form() == Form.FOREIGN && !field.type().isTextual()) {
            harm = Optional.of("takes only text");
        } else if (longest != Limits.NONE
                && longest > column.length()
                && !field.type().isNested()) {
            harm = Optional.of("is too short for its length of up to " + longest);
        } else {
            Type target = database.writeType(column, field);
            harm = field.type().isNested() && ColumnWriter.takesJson(target)
                    ? Optional.empty()
                    : harm(field.type(), target);
        }
        return harm.map(what -> "column " + Messages.quote(column.name()) + " is " + column.describe() + " and "
                + field.label() + " is " + field.type() + ": the column " + what + "; change one of them");
    }

    private static Optional<String> harm(Type from, Type to) {
        if (from instanceof ListType list && to instanceof ListType other) {
            return harm(list.element(), other.element());
        }
        if (from instanceof MapType map && to instanceof MapType other) {
            return harm(map.key(), other.key()).or(() -> harm(map.value(), other.value()));
        }
        if (from instanceof RowType row && to instanceof RowType other) {
            ColumnMatch match = ColumnMatch.of("a struct column", other.columns(), row);
            return IntStream.range(0, row.size())
                    .mapToObj(i -> match.columnOf(i) < 0
                            ? Optional.of("has no member "
                                    + Messages.quote(row.field(i).column()))
                            : harm(
                                    row.field(i).type(),
                                    other.field(match.columnOf(i)).type()))
                    .flatMap(Optional::stream)
                    .findFirst();
        }
        if (from instanceof TimeType time && to instanceof TimeType other) {
            if (time.kind() != other.kind()) {
                return Optional.of(
                        time.kind() == TimeType.Kind.TIME || other.kind() == TimeType.Kind.TIME
                                ? "holds another kind of value"
                                : "differs in having a zone, so values would shift");
            }
            return Optional.of("would round to " + other.digits() + " digits after the second (see @Precision)")
                    .filter(harm -> other.digits() < time.digits());
        }
        if (from.isNumeric() && to.isNumeric()) {
            return Optional.of("would round its values").filter(harm -> rounds(from, to));
        }
        return Optional.of("holds another kind of value").filter(harm -> !converts(from, to));
    }

    private static boolean rounds(Type from, Type to) {
        if (from.isFloating()) {
            return to != Scalar.FLOAT64 && to != from;
        }
        return !to.isFloating() && scale(from) > scale(to);
    }

    private static int scale(Type type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }

    private static boolean converts(Type from, Type to) {
        return from.equals(to)
                || (to == Scalar.TEXT && !from.isNested() && from != Scalar.BINARY)
                || (from == Scalar.TEXT && to.isTextual())
                || (from == Scalar.BOOLEAN && to.isInteger())
                || (from == Scalar.DURATION && to == Scalar.INT64)
                || (from == Scalar.DATE && to instanceof TimeType time && time.kind() == TimeType.Kind.DATE_TIME);
    }
}
