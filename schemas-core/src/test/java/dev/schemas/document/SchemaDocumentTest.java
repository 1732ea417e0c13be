package dev.schemas.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.EnumType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TableSchema;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaDocumentTest {
    private static final RowType UNION = RowType.of(
            Field.optional("card", RowType.of(Field.required("n", Scalar.INT8))).with(new Trait.Case()));

    @Test
    void documentHasAFixedSpelling() {
        Field price = new Field(
                "unitPrice",
                "unit_price",
                new DecimalType(12, 2),
                true,
                "shop.Order",
                List.of(new Trait.Min(BigDecimal.ONE)));
        assertThat(SchemaDocument.write(new TableSchema("orders", RowType.of(price))))
                .isEqualTo("""
                {
                  "version": 1,
                  "table": "orders",
                  "record": "shop.Order",
                  "fields": [
                    {
                      "name": "unitPrice",
                      "column": "unit_price",
                      "type": "decimal",
                      "nullable": true,
                      "precision": 12,
                      "scale": 2,
                      "min": 1
                    }
                  ]
                }
                """);
    }

    @Test
    void unionReadsBackAsATable() {
        TableSchema table = new TableSchema("t", UNION);
        assertThat(SchemaDocument.read(SchemaDocument.write(table))).isEqualTo(table);
    }

    private static TableSchema everyTypeAndTrait() {
        List<Field> fields = new ArrayList<>();
        Arrays.stream(Scalar.values()).forEach(scalar -> fields.add(Field.required(scalar.name(), scalar)));

        Stream.of(
                        new DecimalType(12, 2),
                        TimeType.TIME.withDigits(0),
                        TimeType.DATE_TIME,
                        TimeType.INSTANT.withDigits(9),
                        new EnumType("Kind", List.of("B", "A")),
                        new ListType(new MapType(Scalar.TEXT, UNION, true), true))
                .forEach(type -> fields.add(Field.optional("t" + fields.size(), type)));
        List<Trait> traits = List.of(
                new Trait.Unique(),
                new Trait.Key(),
                new Trait.Partition(),
                new Trait.Default("\"\n"),
                new Trait.ComputedDefault("a.B.c", null),
                new Trait.Format("0.0"),
                new Trait.Truncate(),
                new Trait.Rounding(RoundingMode.HALF_EVEN),
                new Trait.Comment("größe"),
                new Trait.Sensitive(),
                new Trait.RenamedFrom(List.of("x", "y")),
                new Trait.Min(new BigDecimal("-0.10")),
                new Trait.Max(new BigDecimal("9".repeat(38))),
                new Trait.Length(1, 2),
                new Trait.Matches("\\d+"),
                new Trait.NotEmpty());
        fields.add(new Field("all", "a l", Scalar.TEXT, false, null, traits));
        return new TableSchema("t", new RowType(fields));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name": "a", "type": "txt"}                      | a: no type "txt"; did you mean "text"?
            {"name": "a", "type": "text", "nulable": true}    | a: unknown key "nulable"; did you mean "nullable"?
            {"name": "a", "type": "decimal"}                  | a: "precision" is missing
            {"name": "a", "type": "decimal", "precision": 50} | a: decimal(50, 0): the precision
            {"name": "a", "type": "int8", "min": 1e999999999} | a: "min" is outside the range
            {"name": "a", "min": 1e1000000452981433}          | a number is outside the range
            {"name": "a", "type": "list", "elements": "text"} | a: "elements" must be an object
            {"type": "text"}                                  | fields[0]: "name" is missing
            {"name": "a",                                     | line 1:
            """)
    void mistakeIsNamedWithItsPlace(String field, String message) {
        assertThatThrownBy(() -> SchemaDocument.read(document(field)))
                .isInstanceOf(ValidationException.class)
                .hasMessageStartingWith("schema document: " + message);
    }

    /** Users keep documents and locks, so the sample stays as it is. */
    @Test
    void versionOneOfEveryTypeAndTraitIsReadAndWrittenAlike() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("version-1.json")) {
            String sample = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            assertThat(SchemaDocument.read(sample)).isEqualTo(everyTypeAndTrait());
            assertThat(SchemaDocument.write(everyTypeAndTrait())).isEqualToNormalizingNewlines(sample);
        }
    }

    @Test
    void laterVersionIsRefusedWhateverElseItHolds() {
        assertThatThrownBy(() -> SchemaDocument.read("{\"tables\": [], \"version\": 2}"))
                .isInstanceOf(ValidationException.class)
                .hasMessageContainingAll("has version 2", "reads version 1");
    }

    @Test
    void byteOrderMarkOfAnEditorIsIgnored() {
        String document = document("{\"name\": \"a\", \"type\": \"text\"}");
        assertThat(SchemaDocument.read("\uFEFF" + document)).isEqualTo(SchemaDocument.read(document));
    }

    @Test
    void deepNestingIsRefused() {
        for (int depth : new int[] {201, 100_000}) {
            String field = "{\"name\": \"a\", " + "\"type\": \"list\", \"elements\": {".repeat(depth)
                    + "\"type\": \"text\"" + "}".repeat(depth + 1);
            assertThatThrownBy(() -> SchemaDocument.read(document(field)))
                    .isInstanceOf(ValidationException.class)
                    .hasMessageContaining("nest");
        }
    }

    private static String document(String field) {
        return "{\"version\": 1, \"table\": \"t\", \"fields\": [" + field + "]}";
    }
}
