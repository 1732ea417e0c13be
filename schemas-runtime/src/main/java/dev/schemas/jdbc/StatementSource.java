package dev.schemas.jdbc;

import dev.schemas.io.Scan;
import dev.schemas.io.ScanRequest;
import dev.schemas.io.Source;
import dev.schemas.io.Split;
import dev.schemas.io.SplitReader;
import dev.schemas.io.TaskContext;
import dev.schemas.type.RowType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** The rows of a user's statement, which is run as it is set up. */
record StatementSource(PreparedStatement statement) implements Source {
    private static final String NAME = "statement";
    private static final Secrets SECRETS = Secrets.of("");

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public RowType discover() {
        try {
            Database database = Database.of(statement.getConnection());
            return ReadPlan.discovered(database, database.describe(statement));
        } catch (SQLException e) {
            throw SECRETS.failure(NAME, e);
        }
    }

    @Override
    public Scan plan(ScanRequest request) {
        try {
            Database database = Database.of(statement.getConnection());
            ReadPlan plan = ReadPlan.of(NAME, database, database.describe(statement), request);
            return plan.requireReadableAsFound(database).scan(new Run(statement, plan));
        } catch (SQLException e) {
            throw SECRETS.failure(NAME, e);
        }
    }

    @Override
    public String toString() {
        return NAME;
    }

    private record Run(PreparedStatement statement, ReadPlan plan) implements Split {
        @Override
        public String name() {
            return NAME;
        }

        @Override
        public SplitReader open(TaskContext context) {
            try {
                Database database = Database.of(statement.getConnection());
                ResultSet rows = statement.executeQuery();
                return new ResultReader(plan, database, SECRETS, rows, false, rows::close);
            } catch (SQLException e) {
                throw SECRETS.failure(NAME, e);
            }
        }

        @Override
        public String toString() {
            return NAME;
        }
    }
}
