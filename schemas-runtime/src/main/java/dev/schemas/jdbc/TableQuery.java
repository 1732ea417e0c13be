package dev.schemas.jdbc;

import dev.schemas.ddl.TableName;
import dev.schemas.ddl.Widening;
import dev.schemas.io.FilterHint;
import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.type.Comparison;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes the SELECT for a table: the columns and rows that are needed, and the filters that mean the same in the database. */
final class TableQuery {
    private TableQuery() {}

    static Scan plan(Connector connector, Session session, String label, String name, ScanRequest request)
            throws SQLException {
        Database database = session.database();
        Catalog catalog = database.catalog(session);
        TableName table = catalog.require(label, name);
        ReadPlan plan = ReadPlan.of(label, database, catalog.columns(table), request);

        StringJoiner selected = new StringJoiner(", ").setEmptyValue("1");
        for (int index : plan.binding().storedColumns()) {
            SqlColumn column = plan.columns().get(index);
            String quoted = database.quote(column.name());
            selected.add(database.projection(column, quoted).orElse(quoted));
        }
        StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        List<@Nullable Object> parameters = new ArrayList<>();
        for (FilterHint hint : request.hints()) {
            Field field = request.rowType().field(hint.field());
            int index = plan.binding().columnOf(hint.field());
            if (index >= 0 && isSafe(database, plan.columns().get(index), field, hint)) {
                String column = database.quote(plan.columns().get(index).name());
                String condition = column + " " + operator(hint.comparison()) + " ?";
                String value =
                        database.projection(plan.columns().get(index), column).orElse(column);
                where.add(field.hasDefault() ? "(" + condition + " OR " + value + " IS NULL)" : condition);
                parameters.add(hint.value());
            }
        }
        String sql = "SELECT " + selected + " FROM " + catalog.sql(table) + where
                + (request.rows() == ScanRequest.ALL_ROWS ? "" : database.limit(request.rows()));
        return plan.scan(new SqlSplit(connector, plan, sql, parameters, true));
    }

    /** The job filters again, so the database may keep too many rows, but never too few. */
    private static boolean isSafe(Database database, SqlColumn column, Field field, FilterHint hint) {
        Type type = field.type();
        if (type == Scalar.TEXT) {
            // A collation may order text otherwise, or call more of it equal; and a column's character set may be
            // small.
            return column.isText()
                    && hint.comparison() == Comparison.EQ
                    && hint.value().toString().chars().allMatch(c -> c >= ' ' && c <= '~');
        }
        boolean sameValues = type.equals(column.type())
                || (type.isInteger() && column.type().isInteger())
                || (type.isNumeric() && Widening.holdsAll(column.type(), type) && !type.isFloating());
        return sameValues && database.comparesAlike(column) && isSendable(type, hint.value());
    }

    private static boolean isSendable(Type type, Object value) {
        return type.isNumeric()
                || ValueChecks.isSqlYear(
                        type, Values.toVector(type, List.of(value)).asLongs().get(0));
    }

    private static String operator(Comparison comparison) {
        return switch (comparison) {
            case EQ -> "=";
            case NE -> "<>";
            case LT -> "<";
            case LE -> "<=";
            case GT -> ">";
            case GE -> ">=";
        };
    }
}
