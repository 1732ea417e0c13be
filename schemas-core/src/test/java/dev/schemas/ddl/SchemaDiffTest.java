package dev.schemas.ddl;

import static dev.schemas.type.Field.optional;
import static dev.schemas.type.Field.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.ddl.Change.Kind;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaDiffTest {
    private static final Field ID = required("id", Scalar.INT64);
    private static final Field X = required("x", Scalar.INT32);
    private static final Field RENAMED = required("y", Scalar.INT32).with(new Trait.RenamedFrom(List.of("w", "x")));
    private static final Trait ZERO = new Trait.Default("0");

    static Stream<Object[]> changes() {
        Field price = required("x", new DecimalType(10, 2));
        Field colour = required("x", new EnumType("Colour", List.of("RED", "BLUE")));
        Field time = required("x", TimeType.INSTANT);
        Field list = required("x", new ListType(Scalar.INT32, true));
        return Stream.of(
                change(null, X, Kind.ADDED, true),
                change(null, X.with(ZERO), Kind.ADDED, false),
                change(null, X.withNullable(true), Kind.ADDED, false),
                change(X, null, Kind.REMOVED, false),
                change(X, RENAMED, Kind.RENAMED, false),
                change(X, X.withColumn("X"), Kind.RENAMED, false),
                change(X, X.withType(Scalar.INT64), Kind.TYPE, false),
                change(X, X.withType(Scalar.FLOAT64), Kind.TYPE, false),
                change(X, X.withType(Scalar.FLOAT32), Kind.TYPE, true),
                change(X, X.withType(Scalar.INT16), Kind.TYPE, true),
                change(price, price.withType(new DecimalType(12, 4)), Kind.TYPE, false),
                change(price, price.withType(new DecimalType(10, 3)), Kind.TYPE, true),
                change(time, time.withType(TimeType.INSTANT.withDigits(9)), Kind.TYPE, true),
                change(time, time.withType(TimeType.DATE_TIME), Kind.TYPE, true),
                change(colour, colour.withType(new EnumType("C", List.of("RED"))), Kind.TYPE, true),
                change(colour, colour.withType(new EnumType("C", List.of("RED", "BLUE", "TAN"))), Kind.TYPE, false),
                change(list, list.withType(new ListType(Scalar.INT32, false)), Kind.NULLABILITY, true),
                change(X.withNullable(true), X, Kind.NULLABILITY, true),
                change(X.withNullable(true).with(ZERO), X.with(ZERO), Kind.NULLABILITY, false),
                change(X.with(ZERO), X, Kind.DEFAULT, true),
                change(X, X.with(ZERO), Kind.DEFAULT, false),
                change(X, X.with(new Trait.Min(BigDecimal.ONE)), Kind.CONSTRAINT, true),
                change(
                        X.with(new Trait.Max(BigDecimal.ONE)),
                        X.with(new Trait.Max(BigDecimal.TEN)),
                        Kind.CONSTRAINT,
                        false),
                change(X, X.with(new Trait.Key()), Kind.KEY, true),
                change(X.with(new Trait.Partition()), X, Kind.PARTITION, true),
                change(X.with(new Trait.Key()), RENAMED.with(new Trait.Key()), Kind.RENAMED, false));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void eachChangeIsJudged(Field before, Field after, Kind kind, boolean breaking) {
        assertThat(diff(table(before), table(after)).changes()).singleElement().satisfies(change -> {
            assertThat(change.kind()).isEqualTo(kind);
            assertThat(change.breaking()).isEqualTo(breaking);
        });
    }

    @Test
    void fieldThatGoesAsOneOfItsTypeComesMayBeARenameThatWouldLoseItsValues() {
        RowType before = RowType.of(ID, optional("note", Scalar.TEXT));
        assertThat(diff(before, RowType.of(ID, optional("remark", Scalar.TEXT))).breaking())
                .singleElement()
                .asString()
                .contains("note: is removed and remark", "@RenamedFrom(\"note\")");
        assertThat(diff(before, RowType.of(ID, optional("day", Scalar.DATE))).breaking())
                .isEmpty();
    }

    @Test
    void orderOfFieldsIsNoChange() {
        assertThat(diff(RowType.of(ID, X), RowType.of(X, ID)).isEmpty()).isTrue();
    }

    @Test
    void renameThatIsDoneIsNotRepeatedWhenTheOldNameReturns() {
        RowType both = RowType.of(RENAMED, X);
        assertThat(diff(both, both).isEmpty()).isTrue();
    }

    @Test
    void nestedChangesHaveTheirPaths() {
        Field before = required("lines", new ListType(RowType.of(X), false));
        Field after = before.withType(new ListType(RowType.of(RENAMED, required("sku", Scalar.TEXT)), false));
        SchemaDiff diff = diff(table(before), table(after));
        assertThat(diff.changes()).extracting(Change::path).containsExactly("lines.y", "lines.sku");
        assertThat(diff.breaking()).singleElement().asString().contains("lines.sku: is new and required", "@Default");
    }

    @Test
    void hiveCascadesToPartitionsAndNamesWhatOldFilesLose() {
        Field day = required("day", Scalar.DATE).with(new Trait.Partition());
        SchemaDiff diff = diff(RowType.of(X, day), RowType.of(RENAMED, optional("note", Scalar.TEXT), day));
        Dialect hive = Dialects.named("hive");
        assertThat(hive.migrationProblems(diff)).extracting(Problem::path).containsExactly("y");
        assertThat(Dialect.script(hive.alter(diff)))
                .startsWith("-- y: hive reads a renamed column of older files as null")
                .contains("ALTER TABLE `t` CHANGE COLUMN `x` `y` INT CASCADE;")
                .contains("ALTER TABLE `t` ADD COLUMNS (\n  `note` STRING\n) CASCADE;");
    }

    @Test
    void verticaNamesTheTypeChangesThatItCannotMake() {
        Field price = required("price", new DecimalType(9, 2));
        SchemaDiff diff = diff(
                RowType.of(X, price), RowType.of(X.withType(Scalar.INT64), price.withType(new DecimalType(12, 4))));
        assertThat(Dialects.named("vertica").migrationProblems(diff))
                .extracting(Problem::path)
                .containsExactly("price");
    }

    @Test
    void noChangeGivesNoStatements() {
        assertThat(Dialects.all())
                .allSatisfy(dialect ->
                        assertThat(dialect.alter(diff(table(X), table(X)))).isEmpty());
    }

    private static Object[] change(Field before, Field after, Kind kind, boolean breaking) {
        return new Object[] {before, after, kind, breaking};
    }

    private static RowType table(Field field) {
        return field == null ? RowType.of(ID) : RowType.of(ID, field);
    }

    private static SchemaDiff diff(RowType before, RowType after) {
        return SchemaDiff.between(new TableSchema("t", before), new TableSchema("t", after));
    }
}
