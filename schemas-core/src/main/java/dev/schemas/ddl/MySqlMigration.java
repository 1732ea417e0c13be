package dev.schemas.ddl;

import dev.schemas.ddl.Constraints.Constraint;
import dev.schemas.ddl.Pairing.Pair;
import dev.schemas.type.Field;

/** MySQL changes a column by defining it again. */
final class MySqlMigration extends Migration {
    MySqlMigration(SqlDialect dialect, SchemaDiff diff) {
        super(dialect, diff);
    }

    @Override
    void renameTable(TableName target) {
        alter("RENAME TO " + target.render(dialect::quote));
    }

    @Override
    void dropConstraint(Constraint constraint) {
        alter(
                switch (constraint.kind()) {
                    case KEY -> "DROP PRIMARY KEY";
                    case UNIQUE -> "DROP INDEX " + constraint.name();
                    case CHECK -> "DROP CONSTRAINT " + constraint.name();
                });
    }

    /** Given NOT NULL and no default, the server would make up a zero for each stored row. */
    @Override
    void addColumn(Field field) {
        super.addColumn(field.isRequired() ? field.withNullable(true) : field);
        if (field.isRequired()) {
            alter("MODIFY COLUMN " + dialect.definition(field));
        }
    }

    @Override
    void modify(Pair pair) {
        Field field = asModified(pair);
        if (retypes(pair) && pair.before().nullable() && !field.nullable()) {
            alter("MODIFY COLUMN " + dialect.definition(field.withNullable(true)));
        }
        fillNulls(pair);
        if (!dialect.definition(pair.before().withColumn(field.column())).equals(dialect.definition(field))) {
            alter("MODIFY COLUMN " + dialect.definition(field));
        }
    }

    @Override
    String survives(String value, Pair pair) {
        String type = pair.after().type().isInteger() ? "SIGNED" : dialect.columnType(pair.after());
        return "CAST(" + value + " AS " + type + ") = " + value;
    }

    @Override
    boolean crossesZones(Pair pair) {
        return false;
    }
}
