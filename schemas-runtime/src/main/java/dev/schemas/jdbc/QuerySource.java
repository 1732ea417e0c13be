package dev.schemas.jdbc;

import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.type.RowType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query. Its text and parameters stay out of messages, since either may hold a secret. */
final class QuerySource implements Source {
    private final Connector connector;
    private final String sql;
    private final List<@Nullable Object> parameters;

    QuerySource(Connector connector, String sql, @Nullable Object[] parameters) {
        this.connector = connector;
        this.sql = sql;
        this.parameters = Arrays.asList(parameters.clone());
    }

    Connector connector() {
        return connector;
    }

    String sql() {
        return sql;
    }

    @Override
    public String name() {
        return connector.label("query");
    }

    @Override
    public RowType discover() {
        return connector.use(
                name(),
                session -> ReadPlan.discovered(
                        session.database(), session.database().describe(session, sql, parameters)));
    }

    @Override
    public Scan plan(ScanRequest request) {
        return connector.use(name(), session -> {
            Database database = session.database();
            List<SqlColumn> columns = database.describe(session, sql, parameters);
            ReadPlan plan = ReadPlan.of(name(), database, columns, request);
            String faithful = database.projectQuery(sql, columns).orElse(sql);
            return plan.scan(new SqlSplit(connector, plan, faithful, parameters, false));
        });
    }

    @Override
    public String toString() {
        return name();
    }
}
