package dev.schemas.jdbc;

import dev.schemas.batch.Faults;
import dev.schemas.bind.ColumnMatch;
import dev.schemas.bind.Conversion;
import dev.schemas.bind.Conversions;
import dev.schemas.bind.Leniency;
import dev.schemas.text.TextPrinter;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;

/** Turns a field's values into those of its column, and reports each one that the database would cut or change. */
final class ColumnWriter {
    private final Database database;
    private final SqlColumn column;
    private final Field field;
    private final Type type;
    private final Conversion conversion;

    ColumnWriter(Database database, SqlColumn column, Field field) {
        this.database = database;
        this.column = column;
        this.field = field;
        this.type = database.writeType(column, field);
        if (field.type().isNested() && takesJson(type)) {
            conversion = (values, faults) -> JsonText.print(field, values, faults);
        } else if (followsFormat(column, field) && type == Scalar.TEXT) {
            TextPrinter printer = TextPrinter.of(field);
            conversion = (values, faults) -> printer.print(values);
        } else {
            conversion = Conversions.between(
                    asHeld(field.type(), type), Field.optional(column.name(), type), Leniency.READ, column.name());
        }
    }

    /** Returns the writer of each field to the column at its index. */
    static List<ColumnWriter> each(Database database, List<SqlColumn> columns, List<Field> fields) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> new ColumnWriter(database, columns.get(i), fields.get(i)))
                .toList();
    }

    static boolean takesJson(Type column) {
        return column == Scalar.JSON || column == Scalar.TEXT;
    }

    /** A pattern says how to spell a number, date or boolean that someone chose to keep in a text column. */
    static boolean followsFormat(SqlColumn column, Field field) {
        return column.isText() && !field.type().isTextual() && !field.type().isNested();
    }

    static BytesVector print(Type type, Vector values) {
        return TextPrinter.of(Field.optional("value", type)).print(values);
    }

    /** Returns the field, as sensitive if any member is, for faults that do not say which member they concern. */
    static Field hidingMembers(Field field) {
        return Leaves.has(field, Trait.Sensitive.class) ? field.with(new Trait.Sensitive()) : field;
    }

    /** Booleans and durations go to integer columns as the numbers that vectors hold; members take the column's names. */
    private static Type asHeld(Type from, Type to) {
        if (from instanceof ListType list && to instanceof ListType other) {
            return new ListType(asHeld(list.element(), other.element()), true);
        }
        if (from instanceof MapType map && to instanceof MapType other) {
            return new MapType(asHeld(map.key(), other.key()), asHeld(map.value(), other.value()), true);
        }
        if (from instanceof RowType row && to instanceof RowType other) {
            ColumnMatch match = ColumnMatch.of("a struct column", other.columns(), row);
            return new RowType(IntStream.range(0, row.size())
                    .mapToObj(i -> {
                        Field member = other.field(match.columnOf(i));
                        return member.withType(asHeld(row.field(i).type(), member.type()));
                    })
                    .toList());
        }
        return to.isInteger() && (from == Scalar.BOOLEAN || from == Scalar.DURATION) ? to : from;
    }

    SqlColumn column() {
        return column;
    }

    Field field() {
        return field;
    }

    /** Returns the type of the converted values. */
    Type type() {
        return type;
    }

    Vector convert(Vector values, Faults inRow) {
        Faults inField = inRow.in(column.name(), hidingMembers(field));
        Faults faults = (row, member, value, rule, cause) -> inField.report(
                row, member, value, rule + ", so a column of type " + column.describe() + " cannot hold it", cause);
        Vector converted = conversion.apply(values, faults).flat();
        boolean[] nulls = column.nullable() && !field.has(Trait.Key.class) ? null : converted.nulls();
        for (int row = 0; nulls != null && row < converted.size(); row++) {
            if (nulls[row]) {
                inField.report(
                        row,
                        null,
                        column.nullable() ? "is null, which a key cannot be" : "is null, but the column is NOT NULL");
            }
        }
        Leaves.visit(type, converted, faults, (leaf, flat, inLeaf) -> {
            database.checkValues(leaf, flat, inLeaf);
            ValueChecks.lengths(column, leaf, flat, inLeaf);
        });
        return converted;
    }
}
