package dev.schemas.jdbc;

import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.ValidationException;
import dev.schemas.record.ColumnsIn;
import dev.schemas.record.ColumnsOut;
import dev.schemas.record.Component;
import dev.schemas.record.GeneratedCodec;
import dev.schemas.record.Mapping;
import dev.schemas.record.Mappings;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DriftTest extends OnEachDatabase {
    private static final Field ID = required("id", Scalar.INT32).with(KEY);
    private static final Field NAME = optional("name", Scalar.TEXT);

    /** Drift looks only at a schema's fields. */
    private static RecordSchema<Void> schema(Field... fields) {
        Component[] components = Arrays.stream(fields).map(DriftTest::component).toArray(Component[]::new);
        GeneratedCodec<Void> codec = new GeneratedCodec<>("Unused", false, components) {
            @Override
            protected Void create(Object[] values) {
                throw new UnsupportedOperationException();
            }

            @Override
            protected void assemble(ColumnsIn in, Object[] records) {
                throw new UnsupportedOperationException();
            }

            @Override
            protected void disassemble(Object[] records, ColumnsOut out) {
                throw new UnsupportedOperationException();
            }
        };
        return new RecordSchema<>("unused", codec) {};
    }

    private static Component component(Field field) {
        Mapping mapping = field.type() instanceof DecimalType decimal
                ? Mappings.decimal(decimal.precision(), decimal.scale())
                : Map.<Type, Mapping>of(
                                Scalar.INT32,
                                Mappings.INT,
                                Scalar.TEXT,
                                Mappings.TEXT,
                                Scalar.BOOLEAN,
                                Mappings.BOOLEAN,
                                Scalar.DATE,
                                Mappings.DATE,
                                TimeType.INSTANT,
                                Mappings.instant(6, false))
                        .get(field.type());
        return new Component(
                field.name(),
                field.column(),
                field.nullable() ? mapping.nullable() : mapping,
                field.traits().toArray(Trait[]::new));
    }

    @BeforeEach
    void fill() throws SQLException {
        database.run(
                "CREATE TABLE t (id INT NOT NULL PRIMARY KEY, label VARCHAR(9), price DECIMAL(5,1))",
                "INSERT INTO t VALUES (1, 'a', 2.5)");
    }

    @Test
    void missingTableIsCreatedAndThenHasNoDifferences() {
        RecordSchema<Void> schema =
                schema(ID, NAME, required("placed", TimeType.INSTANT), required("paid", Scalar.BOOLEAN));
        assertThat(database.table("fresh").differences(schema)).containsExactly("the table is missing");
        database.table("fresh").migrate(schema);
        assertThat(database.table("fresh").differences(schema)).isEmpty();
        assertThat(database.table("fresh").migrate(schema)).isEmpty();
    }

    @Test
    void migrationAddsAndRenamesButDropsOnlyWhenTold() throws Exception {
        RecordSchema<Void> schema = schema(
                ID,
                NAME.with(new Trait.RenamedFrom(List.of("label"))),
                required("stock", Scalar.INT32).with(new Trait.Default("7")));
        JdbcTable table = database.table("t");
        assertThat(table.differences(schema)).hasSize(3);
        table.migrate(schema);
        assertThat(database.select("SELECT id, name, price, stock FROM t")).containsExactly("1|a|2.5|7");
        table.migrateDroppingColumns(schema);
        assertThat(database.select("SELECT * FROM t")).containsExactly("1|a|7");
    }

    @Test
    void columnIsWidenedWhereItCanBeAlteredAlone() throws Exception {
        RecordSchema<Void> schema = schema(ID, optional("price", new DecimalType(9, 3)));
        if (server.isMySql() || server == Server.SQLITE) {
            assertThatThrownBy(() -> database.table("t").migrate(schema)).hasMessageContaining("alter it yourself");
        } else {
            database.table("t").migrate(schema);
            assertThat(database.select("SELECT price FROM t")).containsExactly("2.500");
        }
    }

    @Test
    void unsafeMigrationChangesNothing() throws Exception {
        RecordSchema<Void> schema = schema(ID, NAME, required("stock", Scalar.INT32), optional("price", Scalar.DATE));
        assertThatThrownBy(() -> database.table("t").migrate(schema))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("stock is new and required", "cannot hold all its values");
        assertThat(database.select("SELECT * FROM t")).containsExactly("1|a|2.5");
    }
}
