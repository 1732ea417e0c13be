package dev.schemas.ddl;

import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/** Renders a table's key, unique columns and checks, under names by which a later migration can find them. */
final class Constraints {
    enum Kind {
        KEY,
        UNIQUE,
        CHECK
    }

    /** Both the name and the clause are SQL. */
    record Constraint(Kind kind, String name, String clause, List<String> columns) {
        String definition() {
            return "CONSTRAINT " + name + " " + clause;
        }
    }

    private final SqlDialect dialect;
    private final TableSchema table;

    private Constraints(SqlDialect dialect, TableSchema table) {
        this.dialect = dialect;
        this.table = table;
    }

    static List<Constraint> of(SqlDialect dialect, TableSchema table) {
        return new Constraints(dialect, table).all();
    }

    private List<Constraint> all() {
        List<Constraint> all = new ArrayList<>();
        List<Field> keys = table.rowType().having(Trait.Key.class);
        if (!keys.isEmpty()) {
            all.add(constraint(Kind.KEY, "pkey", "PRIMARY KEY (" + dialect.columnList(keys) + ")", keys));
        }
        for (Field field : table.rowType().fields()) {
            List<Field> one = List.of(field);
            if (field.has(Trait.Unique.class) && !keys.equals(one)) {
                all.add(constraint(
                        Kind.UNIQUE, field.column() + "_key", "UNIQUE (" + dialect.column(field) + ")", one));
            }
            List<String> conditions = conditions(field);
            if (!conditions.isEmpty()) {
                String clause = "CHECK (" + String.join(" AND ", conditions) + ")";
                all.add(constraint(Kind.CHECK, field.column() + "_check", clause, one));
            }
        }
        return all;
    }

    private Constraint constraint(Kind kind, String suffix, String clause, List<Field> fields) {
        String name = dialect.tableName(table.name()).table() + "_" + suffix;
        if (!dialect.limits().allowsName(name)) {
            name = SqlText.prefix(name, 17) + "_" + HexFormat.of().toHexDigits(name.hashCode());
        }
        List<String> columns = fields.stream().map(Field::column).toList();
        return new Constraint(kind, dialect.quote(dialect.fold(name)), clause + dialect.constraintState(), columns);
    }

    private List<String> conditions(Field field) {
        List<String> conditions = new ArrayList<>();
        String column = dialect.column(field);
        Type type = field.type();
        if (type instanceof EnumType choices && !choices.symbols().isEmpty()) {
            conditions.add(choices.symbols().stream()
                    .map(dialect::text)
                    .collect(Collectors.joining(", ", column + " IN (", ")")));
        }
        if (type.isNumeric()) {
            String number = dialect.number(field);
            field.trait(Trait.Min.class)
                    .ifPresent(min -> conditions.add(number + " >= " + bound(type, min.value(), BigDecimal::min)));
            field.trait(Trait.Max.class)
                    .ifPresent(max -> conditions.add(number + " <= " + bound(type, max.value(), BigDecimal::max)));
        }
        dialect.length(field).ifPresent(length -> {
            if (Columns.minLength(field) > 0) {
                conditions.add(length + " >= " + Columns.minLength(field));
            }
            int longest = Columns.declaredMaxLength(field);
            if (longest != Limits.NONE && !dialect.typeBoundsLength(field)) {
                conditions.add(length + " <= " + longest);
            }
        });
        if (type == Scalar.TEXT || type == Scalar.URI) {
            field.trait(Trait.Matches.class)
                    .flatMap(matches -> dialect.matches(column, matches.regex()))
                    .ifPresent(conditions::add);
        }
        return conditions;
    }

    /** The float nearest to a bound may lie outside it, and must pass. */
    private static String bound(Type type, BigDecimal value, BinaryOperator<BigDecimal> looser) {
        if (type == Scalar.FLOAT32 && Float.isFinite(value.floatValue())) {
            return looser.apply(value, BigDecimal.valueOf((double) value.floatValue()))
                    .toString();
        }
        return type.isFloating() ? value.toString() : value.toPlainString();
    }
}
