package dev.schemas.json;

import static dev.schemas.json.Fixtures.ITEM;
import static dev.schemas.json.Fixtures.json;
import static dev.schemas.json.Fixtures.one;
import static dev.schemas.json.Fixtures.read;
import static dev.schemas.json.Fixtures.row;
import static dev.schemas.json.Fixtures.sift;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.Flow;
import dev.schemas.Row;
import dev.schemas.error.DataException;
import dev.schemas.error.ValidationException;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.ListType;
import dev.schemas.type.MapType;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What keys and values mean. */
class JsonValuesTest {
    private static final RowType PAYMENT = RowType.of(
            choice("card", Field.required("number", Scalar.TEXT)),
            choice("bank_transfer", Field.required("days", Scalar.INT32)),
            choice("cash", Field.required("present", Scalar.BOOLEAN)));

    @TempDir
    Path folder;

    private static Field choice(String name, Field... fields) {
        return Field.optional(name, RowType.of(fields)).with(new Trait.Case());
    }

    private static Field field(Type type) {
        return Field.optional("a", type);
    }

    private static String rewritten(String text, RowType type) {
        return Flow.read(Json.text(json(text)), type).toList().get(0).toJson();
    }

    @Test
    void numbersKeepEveryDigit() {
        assertThat(one("9007199254740993", field(Scalar.INT64))).isEqualTo(9007199254740993L);
        assertThat(one("'9007199254740993'", field(Scalar.INT64))).isEqualTo(9007199254740993L);
        assertThat(one("-9223372036854775808", field(Scalar.INT64))).isEqualTo(Long.MIN_VALUE);
        assertThat(one("12345678901234567890.123456789", field(new DecimalType(38, 9))))
                .isEqualTo(new BigDecimal("12345678901234567890.123456789"));
        assertThat(one("1.10E+2", field(Scalar.TEXT))).isEqualTo("1.10E+2");
        assertThat(one("1e3", field(Scalar.INT32))).isEqualTo(1000);
        assertThat(one("-0.0", field(Scalar.FLOAT64))).isEqualTo(-0.0);
        assertThat(one("NaN", field(Scalar.FLOAT64))).isEqualTo(Double.NaN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.5", "2147483648", "true", "''", "'NA'", "{}", "[1]", "1e999999999"})
    void valueThatIsNoIntIsABadRow(String value) {
        assertThatThrownBy(() -> one(value, field(Scalar.INT32)))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll(":1: column \"a\"", "(a is int)");
    }

    @Test
    void faultNamesThePathInsideTheRow() {
        Field lists = field(new MapType(Scalar.TEXT, new ListType(ITEM, false), false));
        assertThatThrownBy(() -> one("{'k':[{'id':1},{'id':1.5}]}", lists))
                .hasMessageContaining("column \"a.id\": \"1.5\" is not a whole number");
        assertThatThrownBy(() -> one("{'k':[{'name':'x'}]}", lists))
                .hasMessageContaining("column \"a.id\": has no value");
        assertThatThrownBy(() -> one("{'k':[null]}", lists)).hasMessageContaining("has no value");
        assertThatThrownBy(() -> one("{'k':7}", lists)).hasMessageContaining("\"7\" is a number, not an array");
        assertThatThrownBy(() -> one("[]", lists)).hasMessageContaining("is an array, not an object");
    }

    @Test
    void escapesAreDecodedAndHalfAPairIsRefused() {
        assertThat(one("'\\u00e9\\ud83d\\ude00\\n\\/'", field(Scalar.TEXT))).isEqualTo("é😀\n/");
        assertThatThrownBy(() -> one("'\\ud83d'", field(Scalar.TEXT))).hasMessageContaining("surrogate");
    }

    @Test
    void absentKeyTakesTheDefaultButNullStaysWhereItCan() {
        RowType type = RowType.of(
                Field.required("a", Scalar.INT32).with(new Trait.Default("1")),
                Field.optional("b", Scalar.INT32).with(new Trait.Default("2")),
                Field.optional("c", Scalar.INT32));
        assertThat(read("{}\n{'a':null,'b':null,'c':null}\n{'c':5,'b':4,'a':3}", type))
                .containsExactly(row(1, 2, null), row(1, null, null), row(3, 4, 5));
        assertThat(read("{'a':[{},null,{'b':null}]}", RowType.of(field(new ListType(type, true))))
                        .toString())
                .isEqualTo("[[[{a=1, b=2, c=null}, null, {a=1, b=null, c=null}]]]");
    }

    @Test
    void keysMatchAsColumnsDoInEachRow() {
        RowType type =
                RowType.of(Field.required("placed_at", Scalar.INT32).with(new Trait.RenamedFrom(List.of("when"))));
        assertThat(read("""
                {'placedAt':1}
                {'Placed At':0,'placed_at':2}
                {'placed_at':3,'PLACED-AT':'x'}
                {'When':4}
                {'when':'x','placedAt':5}""", type)).containsExactly(row(1), row(2), row(3), row(4), row(5));
        assertThatThrownBy(() -> read("{'placedAt':1,'PlacedAt':2}", type)).hasMessageContaining("both match");
    }

    @Test
    void keyTwiceIsABadRowUnlessNoFieldTakesIt() {
        assertThatThrownBy(() -> read("{'id':1,'id':2}", ITEM))
                .hasMessageContaining("the row has the key \"id\" twice");
        assertThatThrownBy(() -> one("{'1':1,'1.0':2}", field(new MapType(Scalar.INT32, Scalar.INT32, false))))
                .hasMessageContaining("twice");
        assertThat(read("{'x':1,'x':2,'id':3}", ITEM)).containsExactly(row(3L, null));
    }

    @Test
    void misspeltKeyIsFoundBeforeAnyRowIsRead() {
        RowType type = RowType.of(Field.required("quantity", Scalar.INT32));
        assertThatThrownBy(() -> read("{'quantty':1}", type))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("did you mean \"quantty\"?");
        assertThatThrownBy(() -> read("{'x':1}\n".repeat(10), type))
                .isInstanceOf(ValidationException.class)
                .hasMessageContaining("Keys there: x");
    }

    @Test
    void patternSpellsStringsButNotNumbers() {
        Field amount = field(new DecimalType(10, 2)).with(new Trait.Format("#,##0.00"));
        assertThat(read("{'a':'1,234.50'}\n{'a':1e1}", RowType.of(amount)))
                .containsExactly(row(new BigDecimal("1234.50")), row(new BigDecimal("10.00")));
        RowType days = RowType.of(field(new ListType(Scalar.DATE, false)).with(new Trait.Format("dd/MM/yyyy")));
        assertThat(read("{'a':['03/04/2024']}", days)).containsExactly(row(List.of(LocalDate.of(2024, 4, 3))));
        assertThat(rewritten("{'a':['03/04/2024']}", days)).isEqualTo(json("{'a':['03/04/2024']}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{'x': [1.10, 'é\\n']}", "[ ]", "'a\\u0041'", "1.000", "true"})
    void jsonFieldKeepsItsText(String value) {
        RowType type = RowType.of(field(Scalar.JSON), Field.optional("list", new ListType(Scalar.JSON, false)));
        String line = "{ 'a' : " + value + " ,'list':[" + value + ", " + value + "]}\n";
        assertThat(read(line.repeat(3), type))
                .hasSize(3)
                .containsOnly(row(json(value), List.of(json(value), json(value))));
    }

    @Test
    void unionIsNamedByItsTypeKeyWhereverThatStands() {
        RowType type = RowType.of(field(new ListType(PAYMENT, true)));
        assertThat(rewritten(
                        "{'a':[{'type':'card','number':'1'},{'days':2,'x':{'type':'no'},'type':'BankTransfer'},null,{'type':'cash'}]}",
                        type))
                .isEqualTo(json(
                        "{'a':[{'type':'card','number':'1'},{'type':'bank_transfer','days':2},null,{'type':'cash'}]}"));
        assertThat(rewritten("{'days':2,'type':'bank_transfer'}", PAYMENT))
                .isEqualTo(json("{'type':'bank_transfer','days':2}"));
        assertThat(read(Json.text(json("{'kind':'card','number':'1'}")).typeKey("kind"), PAYMENT))
                .containsExactly(row(Map.of("number", "1"), null, null));
    }

    @Test
    void unionWithNoKnownCaseIsABadRow() {
        assertThatThrownBy(() -> one("{'type':'cheque'}", field(PAYMENT)))
                .hasMessageContaining("\"cheque\" is not one of the cases card, bank_transfer, cash");
        assertThatThrownBy(() -> one("{'number':'1'}", field(PAYMENT))).hasMessageContaining("has no key \"type\"");
        assertThatThrownBy(() -> one("{'type':'cash','type':'card'}", field(PAYMENT)))
                .hasMessageContaining("twice");
    }

    @Test
    void caseWithAFieldNamedTypeMovesTheTypeKey() {
        RowType union = RowType.of(choice("card", Field.required("type", Scalar.TEXT)));
        assertThat(rewritten("{'type':'visa','@type':'card'}", union))
                .isEqualTo(json("{'@type':'card','type':'visa'}"));
        assertThatThrownBy(() -> read(Json.text("").typeKey("type"), union)).isInstanceOf(ValidationException.class);
    }

    @Test
    void mapWithNestedKeysIsAnArrayOfEntries() {
        String text = "{'a':[{'key':[1,2],'value':'x'}]}";
        assertThat(rewritten(
                        text, RowType.of(field(new MapType(new ListType(Scalar.INT32, false), Scalar.TEXT, false)))))
                .isEqualTo(json(text));
    }

    @Test
    void rowThatFailsHalfwayLeavesNothingInTheNext() {
        RowType type = RowType.of(field(new ListType(new MapType(Scalar.TEXT, new ListType(ITEM, true), true), true)));
        Fixtures.Outcome outcome = sift(
                Json.text(
                        json(
                                "{'a':[{'k':[{'id':1}]}]}\n{'a':[null,{'x':null,'y':[null,{'id':{},'name':'z'},{'id':5\n{'a':[{'m':[{'id':2}]}]}")),
                type,
                folder);
        assertThat(outcome.rows().toString()).isEqualTo("[[[{k=[{id=1, name=null}]}]], [[{m=[{id=2, name=null}]}]]]");
        assertThat(outcome.rejected()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'hunter2'", "hunter2", "{'hunter2':hunter2}"})
    void sensitiveValueIsNeverQuoted(String value) {
        assertThatThrownBy(() -> one(value, field(Scalar.INT32).with(new Trait.Sensitive())))
                .isInstanceOf(DataException.class)
                .hasMessageNotContaining("hunter")
                .hasNoCause();
    }

    @Test
    void rowSpellsItselfWithEscapes() {
        assertThat(Row.of(ITEM, 1L, "a\"\\\n\u0001é").toJson())
                .isEqualTo("{\"id\":1,\"name\":\"a\\\"\\\\\\n\\u0001é\"}");
    }
}
