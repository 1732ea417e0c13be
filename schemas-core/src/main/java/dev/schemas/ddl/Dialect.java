package dev.schemas.ddl;

import dev.schemas.error.Messages;
import dev.schemas.error.ValidationException;
import dev.schemas.type.TableSchema;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/**
 * The DDL of one system. Implementations are found with {@link ServiceLoader}; one for a relational database can extend
 * {@link SqlDialect}.
 */
public interface Dialect {
    /** Returns the name, in lower case, by which {@code targets} and {@code ddl(dialect)} ask for it. */
    String name();

    /** Lists all that the system cannot hold faithfully; empty if the table can be created. */
    List<Problem> problems(TableSchema table);

    /**
     * Returns the statements that create the table, without semicolons.
     *
     * @throws ValidationException if there are {@linkplain #problems problems}
     */
    List<String> create(TableSchema table);

    /**
     * Returns the statements, without semicolons, that turn a table created for the earlier version into one for the
     * later. They are to be run in order, outside any transaction, and up to the first failure.
     *
     * @throws ValidationException if the later version has {@linkplain #problems problems}, or the dialect writes no
     *     migrations
     */
    default List<String> alter(SchemaDiff diff) {
        throw new ValidationException("the dialect " + name() + " writes no ALTER statements");
    }

    /** Lists the changes that the system cannot make, or that leave stored data wrong after {@link #alter}. */
    default List<Problem> migrationProblems(SchemaDiff diff) {
        return List.of();
    }

    /** Returns the statements of {@link #create} as the text of a file. */
    default String script(TableSchema table) {
        return script(create(table));
    }

    /** Returns statements as the text of a file. */
    static String script(List<String> statements) {
        return statements.stream().map(statement -> statement + ";\n").collect(Collectors.joining());
    }

    /** Throws a {@link ValidationException} that lists the table's problems, if it has any. */
    default void requireHolds(TableSchema table) {
        List<Problem> problems = problems(table);
        if (!problems.isEmpty()) {
            throw new ValidationException(name() + " cannot hold the table " + Messages.quote(table.name()) + ":"
                    + problems.stream().map(problem -> "\n  " + problem).collect(Collectors.joining()));
        }
    }
}
