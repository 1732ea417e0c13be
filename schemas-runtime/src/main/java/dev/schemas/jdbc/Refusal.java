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

    /** Tells whether a failure may be a row's fault, not that of the connection, a lock, the SQL or the disk. */
    static boolean mayBeARows(SQLException failure) {
        return !String.valueOf(failure.getSQLState()).matches("(08|0A|25|28|40|42|53|55|57|58|70).*|HYT.*");
    }

    /** A database's message may quote any value of the row, so it is withheld if one is sensitive. */
    static String withheld(SQLException failure) {
        return "SQLSTATE " + failure.getSQLState() + ", code " + failure.getErrorCode()
                + "; the message is withheld, since it may quote a sensitive value";
    }

    DataException explain(String label, Database database, Secrets secrets, boolean sensitive) {
        String why = sensitive ? withheld(reason) : secrets.scrub(database.reason(reason));
        Throwable cause = sensitive ? null : secrets.copy(reason);
        return first.equals(last)
                ? new DataException(new BadRow(first, null, null, label + " refused the row: " + why, cause, null))
                : new DataException(
                        label + " refused one of the rows from " + first + " to " + last + ": " + why, cause);
    }
}
