package dev.schemas.benchmarks;

import static dev.schemas.benchmarks.DuckDbPeer.literal;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * CSV files of 100 bytes a row, which DuckDB writes. The events have two keys for every three rows, in no order. The
 * accounts have each key once, and lack a quarter of the events' keys.
 *
 * @param skewed whether one key has half of the events
 */
record LargeInputs(Path folder, long rows, boolean skewed) {
    private static final RowType EVENT = RowType.of(
            Field.required("id", Scalar.INT64),
            Field.required("account", Scalar.TEXT),
            Field.required("amount", Scalar.INT64),
            Field.required("day", Scalar.DATE),
            Field.required("city", Scalar.TEXT),
            Field.required("note", Scalar.TEXT));
    private static final RowType ACCOUNT = RowType.of(
            Field.required("name", Scalar.TEXT),
            Field.required("balance", Scalar.INT64),
            Field.required("address", Scalar.TEXT));

    Path events() {
        return folder.resolve((skewed ? "skewed-" : "events-") + rows + ".csv");
    }

    Path accounts() {
        return folder.resolve("accounts-" + rows + ".csv");
    }

    Flow<Row> eventFlow() {
        return Flow.read(events().toString(), EVENT);
    }

    Flow<Row> accountFlow() {
        return Flow.read(accounts().toString(), ACCOUNT);
    }

    /** Defines the views {@code events} and {@code accounts}. */
    void declareIn(DuckDbPeer duckDb) throws SQLException {
        duckDb.execute("create view events as from "
                + csv(
                        events(),
                        "id: 'bigint', account: 'text', amount: 'bigint', day: 'date', city: 'text', note: 'text'"));
        duckDb.execute(
                "create view accounts as from " + csv(accounts(), "name: 'text', balance: 'bigint', address: 'text'"));
    }

    /** Writes the files that are not there yet. */
    void write() throws SQLException, IOException {
        long keys = rows * 2 / 3;
        String key = "(i * 15485863) % " + keys;
        write(
                events(),
                "select i as id, " + name("k") + " as account, hash(i) % 100000 as amount,"
                        + " date '2020-01-01' + (hash(i, 1) % 1500)::int as day, 'City ' || hash(k) % 5000 as city,"
                        + " 'paid by card reference ' || md5(k::text)[:30] as note"
                        + " from (select i, " + (skewed ? "if(i % 2 = 0, " + keys / 2 + ", " + key + ")" : key)
                        + " as k from range(" + rows + ") t(i))");
        write(
                accounts(),
                "select " + name("k") + " as name, hash(k) % 10000000 as balance,"
                        + " hash(k, 2) % 900 || ' Long Market Street in the old town of City ' || hash(k) % 5000"
                        + " || ' ' || md5(k::text)[:28] as address"
                        + " from (select " + keys / 4 + " + (i * 15485863) % " + rows + " as k from range(" + rows
                        + ") t(i))");
    }

    /** Scrambles a number into a name of its own, which sorts after the header. */
    private static String name(String number) {
        return "'u' || (1000000000 + (" + number + " * 2654435761) % 4294967296)";
    }

    private static void write(Path file, String query) throws SQLException, IOException {
        if (!Files.exists(file)) {
            Path unfinished = Path.of(file + ".part");
            new DuckDbPeer().execute("copy (" + query + ") to " + literal(unfinished) + " (format csv, header)");
            Files.move(unfinished, file);
        }
    }

    /** The default buffers of 32 MB each would take most of a small memory limit. */
    private static String csv(Path file, String columns) {
        return "read_csv(" + literal(file) + ", header = true, auto_detect = false, buffer_size = 4000000,"
                + " max_line_size = 100000, columns = {" + columns + "})";
    }
}
