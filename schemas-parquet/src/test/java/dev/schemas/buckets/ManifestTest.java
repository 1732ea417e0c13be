package dev.schemas.buckets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
    /** Users keep folders of buckets, so this text stays as it is. */
    private static final String VERSION_1 = """
            {
              "version" : 1,
              "hash" : "xxh64-1",
              "buckets" : 2,
              "keys" : [ "id" ],
              "schema" : {
                "version" : 1,
                "table" : "buckets",
                "fields" : [ { "name" : "id", "type" : "int64" } ]
              },
              "files" : [ "schemas_bucket=1/part-000000-000000-bab24529.parquet" ]
            }
            """;

    private static final RowType IDS = RowType.of(Field.required("id", Scalar.INT64));

    @TempDir
    Path folder;

    @BeforeEach
    void writeDataFile() {
        Flow.of(IDS, List.of(Row.of(IDS, 7L)))
                .write(folder.resolve("schemas_bucket=1/part-000000-000000-bab24529.parquet"));
    }

    @Test
    void versionOneIsRead() throws IOException {
        Buckets buckets = open(VERSION_1);
        assertThat(buckets.count()).isEqualTo(2);
        assertThat(buckets.keys()).containsExactly("id");
        assertThat(buckets.hasKnownHash()).isTrue();
        assertThat(buckets.rows(1, 2).toList()).containsExactly(Row.of(IDS, 7L));
    }

    @Test
    void laterVersionIsRefusedWhateverElseItHolds() {
        assertThatThrownBy(() -> open("{\"version\": 2, \"parts\": {}}"))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("has version 2", "reads version 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"version\": 1", "{\"version\": 1e99999999999}", "\0\0\0{\0"})
    void textThatIsNoJsonIsTheFaultOfTheData(String manifest) {
        assertThatThrownBy(() -> open(manifest))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("not JSON");
    }

    @Test
    void boundWithMoreDigitsThanADoubleStillAdmitsItsRows() {
        BigDecimal most = new BigDecimal("1000000000000000.01");
        RowType type = RowType.of(Field.required("sum", new DecimalType(18, 2)).with(new Trait.Max(most)));
        Flow.of(type, List.of(Row.of(type, most))).write(Buckets.sink(folder + "/sums", 1));
        assertThat(Buckets.open(folder + "/sums").rows().toList()).containsExactly(Row.of(type, most));
    }

    @Test
    void fileOutsideTheFolderIsRefused() {
        assertThatThrownBy(() -> open(VERSION_1.replace("=1/part", "=1/../../part")))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("damaged");
    }

    @Test
    void manifestPastSixteenMebibytesIsRefused() {
        assertThatThrownBy(() -> open(VERSION_1 + " ".repeat(16 << 20))).hasMessageContaining("16 MiB");
    }

    @Test
    void countPastTheLimitIsRefusedInAManifestAndInASink() {
        assertThatThrownBy(() -> open(VERSION_1.replace(": 2,", ": 2000000000,")))
                .hasMessageContaining("damaged");
        assertThatThrownBy(() -> Buckets.sink(folder.toString(), 1025)).hasMessageContaining("from 1 to 1024");
    }

    private Buckets open(String manifest) throws IOException {
        Files.writeString(folder.resolve("_buckets.json"), manifest);
        return Buckets.open(folder.toString());
    }
}
