package dev.schemas.jdbc;

import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.batch.Batch;
import dev.schemas.batch.Faults;
import dev.schemas.batch.Origins;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.vector.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What would be sent to Vertica. No server is at hand, so these hold the text to the rules of its manual. */
class VerticaTest {
    private static final RowType TYPE = RowType.of(required("id", Scalar.INT64), optional("no\"te", Scalar.TEXT));
    private static final TableSchema TABLE = new TableSchema("shop.orders", TYPE);

    @Test
    void delimitedFileIsWrittenAsItsStatementReadsIt(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("orders.csv");
        Flow.of(TYPE, List.of(Row.of(TYPE, 1L, "a|b^\"c\"\n\\"), Row.of(TYPE, 2L, ""), Row.of(TYPE, 3L, null)))
                .write(Vertica.delimitedFile(file.toString()));

        assertThat(Files.readString(file)).isEqualTo("1|a^|b^^\"c\"^\n\\\n2|\n3|\\N\n");
        assertThat(Vertica.copyLocalDelimited(TABLE, "/in/o'rders.csv.gz"))
                .isEqualTo(
                        "COPY \"shop\".\"orders\" (\"id\", \"no\"\"te\") FROM LOCAL '/in/o''rders.csv.gz' GZIP DELIMITER '|'"
                                + " ESCAPE AS '^' NULL AS E'\\\\N' ENFORCELENGTH ABORT ON ERROR");
    }

    @Test
    void parquetTextIsCastToTheColumnsType() {
        TableSchema table = new TableSchema("t", RowType.of(required("id", Scalar.UUID), required("n", Scalar.INT32)));

        assertThat(Vertica.copyParquet(table, "/in/*.parquet"))
                .isEqualTo(
                        "COPY \"t\" (\"id as text\" FILLER VARCHAR(36), \"id\" AS CAST(\"id as text\" AS UUID), \"n\")"
                                + " FROM '/in/*.parquet' PARQUET ABORT ON ERROR");
    }

    @Test
    void fieldsThatAFileSpellsOtherwiseAreRefused() {
        TableSchema table =
                new TableSchema("t", RowType.of(required("photo", Scalar.BINARY), required("n", Scalar.INT32)));

        assertThatThrownBy(() -> Vertica.copyDelimited(table, "/in/t.csv")).hasMessageContaining(": photo;");
    }

    @Test
    void streamEscapesTextSpellsBytesInHexAndLeavesTheCommitToTheJob() {
        ColumnWriter note = writer(optional("note", Scalar.TEXT), Types.VARCHAR);
        ColumnWriter photo = writer(optional("photo", Scalar.BINARY), Types.VARBINARY);
        Target target = new Target("\"t\"", "t", List.of(note, photo), List.of(), true);
        Batch batch = new Batch(
                2,
                List.of(
                        Values.toVector(Scalar.TEXT, List.of("a|\r\n^", "")),
                        Values.toVector(Scalar.BINARY, Arrays.asList(new byte[] {0, -1}, null))),
                Origins.rows("in", 1));

        assertThat(new String(new VerticaLoader(null, target).encode(batch).text(), UTF_8))
                .isEqualTo("a^|^\r^\n^^|0x00ff\n|\\N\n");
        assertThat(VerticaLoader.statement(target))
                .startsWith("COPY \"t\" (\"note\", \"photo\" FORMAT 'hex') FROM STDIN ")
                .endsWith("ABORT ON ERROR NO COMMIT");
    }

    @Test
    void valuesThatWouldBecomeNullAreRefused() {
        assertThatThrownBy(() -> writer(required("n", Scalar.INT64), Types.BIGINT)
                        .convert(Values.toVector(Scalar.INT64, List.of(Long.MIN_VALUE)), Faults.THROW))
                .hasMessageContaining("stands for null");
        assertThatThrownBy(() -> writer(required("s", Scalar.TEXT), Types.VARCHAR)
                        .convert(Values.toVector(Scalar.TEXT, List.of("\\N")), Faults.THROW))
                .hasMessageContaining("stands for null");
    }

    private static ColumnWriter writer(Field field, int jdbcType) {
        Database vertica = new VerticaServer();
        return new ColumnWriter(
                vertica, vertica.column(SqlColumn.unknown(field.column(), "any", jdbcType), 80, 0), field);
    }
}
