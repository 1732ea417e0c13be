package dev.schemas.jdbc;

import dev.schemas.error.BadRow;
import dev.schemas.error.DataException;
import dev.schemas.error.Origin;
import java.sql.SQLException;

/** The database refused a row, which is one of those from {@code first} to {@code last}. */
final class Refusal extends SQLException {
    private final Origin first;
    private final Origin last;
    private final SQLException reason;

    Refusal(Origin first, Origin last, SQLException reason) {
        this.first = first;
        this.last = last;
        this.reason = reason;
    }

    /** Returns the database's own exception. */
    static SQLException reasonOf(SQLException failure) {
        return failure instanceof Refusal refusal ? refusal.reason : failure;
    }

    /** Tells whether a failure may be a row's fault, not that of the connection, a lock, the SQL or the disk. */
    static boolean mayBeARows(SQLException failure) {
        return !String.valueOf(failure.getSQLState()).matches("(08|0A|25|28|40|42|53|55|57|58|70).*|HYT.*");
    }

    /** A database's message may quote any value of the row, so it is withheld if one is sensitive. */
    static String withheld(SQLException failure) {
        return "SQLSTATE " + failure.getSQLState() + ", code " + failure.getErrorCode()
                + "; the message is withheld, since it may quote a sensitive value";
    }

    /** Describes the first row as the one refused. */
    BadRow row(String label, Database database, Secrets secrets, boolean sensitive) {
        String rule = label + " refused the row: " + why(reason, database, secrets, sensitive);
        return new BadRow(first, null, null, rule, sensitive ? null : secrets.copy(reason), null);
    }

    /** Describes the refusal of a statement that moves many rows at once. */
    static DataException ofAnyRow(
            SQLException reason, String label, Database database, Secrets secrets, boolean sensitive) {
        return new DataException(
                label + " refused a row: " + why(reason, database, secrets, sensitive),
                sensitive ? null : secrets.copy(reason));
    }

    private static String why(SQLException reason, Database database, Secrets secrets, boolean sensitive) {
        return sensitive ? withheld(reason) : secrets.scrub(database.reason(reason));
    }

    DataException explain(String label, Database database, Secrets secrets, boolean sensitive) {
        String why = why(reason, database, secrets, sensitive);
        Throwable cause = sensitive ? null : secrets.copy(reason);
        return first.equals(last)
                ? new DataException(row(label, database, secrets, sensitive))
                : new DataException(
                        label + " refused one of the rows from " + first + " to " + last + ": " + why, cause);
    }
}
