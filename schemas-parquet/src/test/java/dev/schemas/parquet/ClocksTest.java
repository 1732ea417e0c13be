package dev.schemas.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.DataException;
import dev.schemas.testing.Corpus;
import dev.schemas.testing.Driver;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClocksTest {
    @TempDir
    Path folder;

    private Parquet int96(String utc, Map<String, String> footer) throws IOException {
        LocalDateTime time = LocalDateTime.parse(utc);
        NanoTime value = new NanoTime(
                (int) time.toLocalDate().toEpochDay() + 2_440_588,
                time.toLocalTime().toNanoOfDay());
        return ParquetJava.write(
                folder.resolve("in.parquet"),
                "required int96 v;",
                1,
                (row, i) -> row.add("v", value),
                options -> options.withExtraMetaData(footer));
    }

    private Parquet date(String counted, Map<String, String> footer) throws IOException {
        int days = (int) LocalDate.parse(counted).toEpochDay();
        return ParquetJava.write(
                folder.resolve("in.parquet"),
                "required int32 v (DATE);",
                1,
                (row, i) -> row.add("v", days),
                options -> options.withExtraMetaData(footer));
    }

    @Test
    void hiveTimestampIsTheClockInTheWritersZoneOrTheInstant() throws IOException {
        Parquet source = int96("2022-01-10T00:00", Map.of("writer.time.zone", "Asia/Tokyo"));
        assertThat(Driver.readColumn(source, TimeType.DATE_TIME))
                .containsExactly(LocalDateTime.parse("2022-01-10T09:00"));
        assertThat(Driver.readColumn(source, TimeType.INSTANT)).containsExactly(Instant.parse("2022-01-10T00:00:00Z"));
        assertThat(Driver.readColumn(source.forHive(), TimeType.INSTANT))
                .containsExactly(Instant.parse("2022-01-10T09:00:00Z"));
    }

    @Test
    void hiveThreeFileGivesBackTheMidnightsThatWereInserted() throws IOException {
        Parquet source = Parquet.file(Corpus.path("parquet/impala/employee_hive_3_1_3_us_pacific.parquet"));
        Field column = source.discover().fields().stream()
                .filter(field -> field.type() instanceof TimeType)
                .findFirst()
                .orElseThrow();
        assertThat(Driver.readColumn(source, column.withType(TimeType.DATE_TIME)))
                .map(Object::toString)
                .containsExactly("1880-01-01T00:00", "1884-01-01T00:00", "1990-01-01T00:00");
    }

    @Test
    void oldZoneRulesKnowNoLocalMeanTime() throws IOException {
        Parquet source = int96(
                "1880-01-01T08:00", Map.of("writer.time.zone", "US/Pacific", "writer.zone.conversion.legacy", "true"));
        assertThat(Driver.readColumn(source, TimeType.DATE_TIME))
                .containsExactly(LocalDateTime.parse("1880-01-01T00:00"));
    }

    @Test
    void datesMarkedAsJulianKeepTheirYearMonthAndDay() throws IOException {
        // The Julian 1500-01-01 is nine days after the Gregorian one.
        List<Object> julian = List.of(LocalDate.parse("1500-01-01"));
        List<Object> asCounted = List.of(LocalDate.parse("1500-01-10"));
        assertThat(Driver.readColumn(date("1500-01-10", Map.of("writer.date.proleptic", "false")), Scalar.DATE))
                .isEqualTo(julian);
        assertThat(Driver.readColumn(date("1500-01-10", Map.of("org.apache.spark.version", "2.4.8")), Scalar.DATE))
                .isEqualTo(julian);
        assertThat(Driver.readColumn(date("1500-01-10", Map.of()).legacyCalendar(), Scalar.DATE))
                .isEqualTo(julian);
        assertThat(Driver.readColumn(date("1500-01-10", Map.of()), Scalar.DATE)).isEqualTo(asCounted);
        assertThat(Driver.readColumn(date("1500-01-10", Map.of("org.apache.spark.version", "3.5.0")), Scalar.DATE))
                .isEqualTo(asCounted);
        assertThat(Driver.readColumn(
                        date("1500-01-10", Map.of("writer.date.proleptic", "true"))
                                .legacyCalendar(),
                        Scalar.DATE))
                .isEqualTo(asCounted);
    }

    @Test
    void hiveTwoFileIsReadInTheJulianCalendarWithoutAnOption() throws IOException {
        Parquet source = Parquet.file(Corpus.path("parquet/impala/hive2_pre_gregorian.parquet"));
        assertThat(Driver.readColumn(source, source.discover().field(0)))
                .map(Object::toString)
                .startsWith("1582-10-04", "1582-10-15");
    }

    @Test
    void sparkThatNamesNoVersionIsKnownByItsParquetLibrary() throws IOException {
        Parquet source = date("1500-01-10", Map.of("org.apache.spark.sql.parquet.row.metadata", "{}"));
        assertThat(Driver.readColumn(source, Scalar.DATE)).containsExactly(LocalDate.parse("1500-01-10"));
        ParquetJava.changeFooter(
                folder.resolve("in.parquet"), footer -> footer.setCreated_by("parquet-mr version 1.10.1 (build 0)"));
        assertThat(Driver.readColumn(source, Scalar.DATE)).containsExactly(LocalDate.parse("1500-01-01"));
    }

    @Test
    void sparksLegacyTimestampsKeepTheirClockTime() throws IOException {
        Parquet source = int96(
                "1500-01-10T12:00", Map.of("org.apache.spark.version", "3.5.0", "org.apache.spark.legacyINT96", ""));
        assertThat(Driver.readColumn(source, TimeType.INSTANT)).containsExactly(Instant.parse("1500-01-01T12:00:00Z"));
    }

    @Test
    void int96KeepsNanosecondsOrTheLongRangeAsItsValuesNeed() throws IOException {
        assertThat(Driver.read(int96("9999-12-31T00:00", Map.of())))
                .containsExactly(Driver.row("v", Instant.parse("9999-12-31T00:00:00Z")));
        Parquet fine = int96("2020-01-01T00:00:00.123456789", Map.of());
        assertThat(Driver.read(fine)).containsExactly(Driver.row("v", Instant.parse("2020-01-01T00:00:00.123456789Z")));
        assertThatThrownBy(() -> Driver.readColumn(fine, TimeType.INSTANT))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("@Precision(9)");
        assertThat(Driver.readColumn(fine, Field.required("v", TimeType.INSTANT).with(new Trait.Truncate())))
                .containsExactly(Instant.parse("2020-01-01T00:00:00.123456Z"));
    }
}
