package shapes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static shapes.AddressSchema.ADDRESS;
import static shapes.BasketSchema.BASKET;
import static shapes.BeanSchema.BEAN;
import static shapes.BoxesSchema.BOXES;
import static shapes.ContainersSchema.CONTAINERS;
import static shapes.DefaultsSchema.DEFAULTS;
import static shapes.FittedSchema.FITTED;
import static shapes.LineSchema.LINE;
import static shapes.PaymentSchema.PAYMENT;
import static shapes.PrimitivesSchema.PRIMITIVES;
import static shapes.ScalarsSchema.SCALARS;
import static shapes.TaggedSchema.TAGGED;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.schemas.batch.Faults;
import dev.schemas.document.SchemaDocument;
import dev.schemas.expr.Expr;
import dev.schemas.expr.Node;
import dev.schemas.record.RecordSchema;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.BytesVector;
import dev.schemas.vector.ConstantVector;
import dev.schemas.vector.DictionaryVector;
import dev.schemas.vector.StructVector;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shapes.Shapes.Address;
import shapes.Shapes.Basket;
import shapes.Shapes.Bean;
import shapes.Shapes.Boxes;
import shapes.Shapes.Containers;
import shapes.Shapes.Defaults;
import shapes.Shapes.Email;
import shapes.Shapes.Fitted;
import shapes.Shapes.Line;
import shapes.Shapes.Payment;
import shapes.Shapes.Primitives;
import shapes.Shapes.Scalars;
import shapes.Shapes.Status;
import shapes.Shapes.Tagged;

class CodecTest {
    private static final Instant AT = Instant.parse("1969-12-31T23:59:59.123456789Z");

    private final List<String> reported = new ArrayList<>();
    private final Faults faults =
            (row, column, value, rule, cause) -> reported.add(row + "|" + column + "|" + value + "|" + rule);

    static Scalars scalars() throws IOException {
        return new Scalars(
                "é😀",
                new UUID(1, 2),
                URI.create("urn:a"),
                Status.BIG,
                new BigDecimal("-12.50"),
                BigInteger.TEN.pow(37),
                LocalDate.of(1500, 1, 2),
                LocalTime.NOON,
                LocalDateTime.of(2021, 3, 28, 2, 30),
                AT,
                OffsetDateTime.parse("2024-01-01T10:00+05:45"),
                Duration.ofMillis(-5),
                Year.of(2024),
                Month.MAY,
                DayOfWeek.FRIDAY,
                YearMonth.of(2024, 2),
                new ObjectMapper().readTree("{\"a\":[1.5,null]}"),
                new Email("a@b"),
                Optional.of(ZoneId.of("Asia/Tokyo")));
    }

    @Test
    void primitivesAndBoxesKeepTheirExtremes() {
        assertStoredAs(
                PRIMITIVES,
                new Primitives(
                        true, Byte.MIN_VALUE, Short.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, 0.1f, -0.0, 'ß'),
                "[true, -128, 32767, -2147483648, 9223372036854775807, 0.1, -0.0, ß]");
        assertStoredAs(
                BOXES,
                new Boxes(
                        false,
                        (byte) 1,
                        (short) 2,
                        null,
                        4L,
                        Float.NaN,
                        6.0,
                        'c',
                        OptionalInt.of(7),
                        OptionalLong.empty(),
                        OptionalDouble.of(8)),
                "[false, 1, 2, null, 4, NaN, 6.0, c, 7, null, 8.0]");
    }

    @Test
    void eachScalarIsStoredAsItsLogicalValue() throws IOException {
        assertStoredAs(
                SCALARS,
                scalars(),
                "[é😀, 00000000-0000-0001-0000-000000000002, urn:a, größer, -12.50, 1" + "0".repeat(37)
                        + ", 1500-01-02, 12:00, 2021-03-28T02:30, " + AT
                        + ", 2024-01-01T10:00+05:45, PT-0.005S, 2024, MAY, FRIDAY, 2024-02, {\"a\":[1.5,null]}, a@b, Asia/Tokyo]");
    }

    @Test
    @SuppressWarnings({"unchecked", "rawtypes"})
    void containersNestFreely() {
        Containers value = new Containers(
                Arrays.asList("a", null),
                new LinkedHashSet<>(List.of(Status.SHUT, Status.OPEN)),
                Map.of("k", List.of(Optional.empty(), Optional.of(1))),
                Map.of(Status.OPEN, new Line("x", 1, Status.SHUT)),
                new String[] {"w"},
                new int[][] {{1}, {}, {2, 3}},
                new float[] {0.1f},
                new long[] {-1},
                new double[] {2},
                new short[] {3},
                new boolean[] {true, false},
                new byte[] {1},
                new List[] {List.of("l")});
        List<Vector> columns = CONTAINERS.codec().encode(List.of(value, value), Faults.THROW);
        assertThat(row(CONTAINERS, columns, 1).subList(0, 11))
                .hasToString(
                        "[[a, null], [SHUT, o], {k=[null, 1]}, {o={sku=x, quantity=1, status=SHUT}}, [w], [[1], [], [2, 3]], [0.1], [-1], [2.0], [3], [true, false]]");
        assertThat(CONTAINERS.codec().decode(columns, 2, Faults.THROW).get(1))
                .usingRecursiveComparison()
                .ignoringCollectionOrderInFields("states")
                .isEqualTo(value);
    }

    @Test
    void unionHasOneStructForEachCase() {
        assertStoredAs(PAYMENT, new Payment.BankTransfer("DE1"), "[{iban=DE1}, null, null]");
        assertStoredAs(PAYMENT, new Payment.Cash(), "[null, null, {present=true}]");
        assertThat(PAYMENT.rowType().columns()).containsExactly("bank_transfer", "card", "cash");
        PAYMENT.codec().decode(columns(PAYMENT, Map.of("iban", "x"), null, Map.of("present", true)), 1, faults);
        assertThat(reported)
                .containsExactly("0|null|null|Payment refused the row: a union has exactly one case, not 2");
    }

    @Test
    void absentRecordIsNullInEachChild() {
        Basket empty = new Basket(1, Optional.empty(), List.of(), Optional.empty());
        assertStoredAs(BASKET, empty, "[1, null, [], null]");
        StructVector address =
                BASKET.codec().encode(List.of(empty), Faults.THROW).get(1).asStructs();
        assertThat(address.children()).allMatch(child -> child.isNull(0));
    }

    @Test
    void classIsReadThroughItsAccessors() {
        List<Vector> columns = BEAN.codec().encode(List.of(new Bean(1, true, null, "o")), Faults.THROW);
        assertThat(row(BEAN, columns, 0)).containsExactly(1, true, "none", "o");
        assertThat(BEAN.codec().decode(columns, 1, Faults.THROW).get(0))
                .usingRecursiveComparison()
                .isEqualTo(new Bean(1, true, "none", "o"));
    }

    @Test
    @SuppressWarnings("NullOptional")
    void nullsAreFaultsOfTheirRowAlone() {
        Line line = new Line("a", 1, null);
        List<Vector> columns = BASKET.codec()
                .encode(
                        Arrays.asList(
                                null,
                                new Basket(1, Optional.of(new Address(null, null)), List.of(), null),
                                new Basket(2, null, Arrays.asList(line, null), null),
                                new Basket(3, null, List.of(line), null),
                                new Basket(4, null, null, null)),
                        faults);
        assertThat(reported)
                .satisfiesExactly(
                        fault -> assertThat(fault).isEqualTo("0|null|null|null is not a record of Basket"),
                        fault -> assertThat(fault)
                                .isEqualTo(
                                        "1|address.city|null|is null, but a value is required (Address.city is String)"),
                        fault -> assertThat(fault).startsWith("2|lines|null|holds a null element"));
        assertThat(row(BASKET, columns, 3)).hasToString("[3, null, [{sku=a, quantity=1, status=o}], null]");
        assertThat(row(BASKET, columns, 4)).hasToString("[4, null, [], null]");
    }

    @Test
    void nullInAPrimitiveColumnNeverBecomesZero() {
        assertThat(LINE.codec().decode(columns(LINE, "a", null, "o"), 1, faults))
                .containsOnlyNulls();
        assertThat(reported).containsExactly("0|quantity|null|is null, but a value is required (Line.quantity is int)");
    }

    @Test
    void valuesAreRoundedOrCutOnlyWhereDeclared() {
        Map<BigDecimal, String> alike = Map.of(new BigDecimal("1"), "a", new BigDecimal("1.0"), "b");
        List<Vector> columns = FITTED.codec()
                .encode(
                        List.of(
                                new Fitted(new BigDecimal("1.25"), AT, Instant.EPOCH, Map.of()),
                                new Fitted(new BigDecimal("1E-999999999"), AT, AT, Map.of()),
                                new Fitted(BigDecimal.ONE, AT, Instant.EPOCH, alike)),
                        faults);
        assertThat(row(FITTED, columns, 0)).hasToString("[1.3, 1969-12-31T23:59:59.123Z, 1970-01-01T00:00:00Z, {}]");
        assertThat(reported)
                .satisfiesExactly(
                        fault -> assertThat(fault)
                                .startsWith("1|strict|" + AT)
                                .contains("@Precision(9)", "truncate = true"),
                        fault -> assertThat(fault).startsWith("2|bands|1.0|is what two keys of the map are stored as"));
    }

    @Test
    void constructorThatThrowsDeepInsideFailsItsRowAlone() {
        Map<String, Object> good = Map.of("sku", "a", "quantity", 1, "status", "o");
        Map<String, Object> bad = Map.of("sku", "a", "quantity", -1, "status", "o");
        List<Vector> columns = new ArrayList<>(BASKET.codec()
                .encode(Collections.nCopies(3, BASKET.builder().id(1).build()), faults));
        columns.set(
                2,
                Values.toVector(
                        BASKET.rowType().field(2).type(),
                        List.of(List.of(good, good), List.of(good, bad), List.of(good))));
        assertThat(BASKET.codec().decode(columns, 3, faults))
                .map(basket -> basket == null ? -1 : basket.lines().size())
                .containsExactly(2, -1, 1);
        assertThat(reported)
                .singleElement()
                .asString()
                .startsWith("1|lines|null|Line refused the row: the quantity is negative");
    }

    @Test
    void constructorCannotLeakASensitiveValue() {
        List<Throwable> causes = new ArrayList<>();
        PAYMENT.codec()
                .decode(columns(PAYMENT, null, Map.of("number", "987"), null), 1, (row, column, value, rule, cause) -> {
                    reported.add(value + rule);
                    causes.add(cause);
                });
        assertThat(reported)
                .singleElement()
                .asString()
                .contains("Card refused the row")
                .doesNotContain("987");
        assertThat(causes).containsOnlyNulls();
    }

    @Test
    void setsConvertersAndEnumsRefuseWhatTheyCannotHold() {
        TAGGED.codec().decode(columns(TAGGED, List.of("a", "a"), "o", URI.create("a"), "a@b"), 1, faults);
        TAGGED.codec().decode(columns(TAGGED, List.of(), "o", URI.create("a"), "ab"), 1, faults);
        List<Vector> unknown = columns(LINE, "a", 1, "o");
        unknown.set(2, new ConstantVector(1, Values.toVector(Scalar.TEXT, List.of("OPEN"))));
        LINE.codec().decode(unknown, 1, faults);
        assertThat(reported)
                .containsExactly(
                        "0|tags|a|occurs twice in a set; a List would keep both (Tagged.tags is List<String>)",
                        "0|email|ab|cannot be converted: no at sign (Tagged.email is String)",
                        "0|status|OPEN|is not one of o, größer, SHUT (Line.status is Status)");
    }

    @Test
    void dictionaryEntriesAndConstantsBecomeOneObjectAcrossBatches() {
        BytesVector links =
                Values.toVector(Scalar.TEXT, List.of("not a URI", "urn:a")).asBytes();
        BytesVector states =
                Values.toVector(Scalar.TEXT, List.of("unused", "SHUT")).asBytes();
        List<Vector> one = columns(TAGGED, List.of("t"), "o", null, "a@b");
        List<Vector> columns = List.of(
                new ConstantVector(2, one.get(0)),
                new DictionaryVector(2, states, new int[] {1, 1}, null),
                new DictionaryVector(2, links, new int[] {1, 1}, null),
                new ConstantVector(2, one.get(3)));
        Tagged first = TAGGED.codec().decode(columns, 2, Faults.THROW).get(0);
        Tagged later = TAGGED.codec().decode(columns, 2, Faults.THROW).get(1);
        assertThat(later).isEqualTo(new Tagged(Set.of("t"), Status.SHUT, URI.create("urn:a"), new Email("a@b")));
        assertThat(later.link()).isSameAs(first.link());
    }

    @Test
    void textIsExactWhetherOrNotItsValuesAreShared() {
        Random random = new Random(7);
        List<List<String>> alphabets = List.of(
                List.of("", "\0", "a"), List.of("a", "é", "😀", ""), List.of("0", "1", "2", "3", "4", "5", "6"));
        for (int round = 0; round < 60; round++) {
            List<String> letters = alphabets.get(round % 3);
            int longest = 1 + random.nextInt(9);
            List<Address> addresses = Stream.generate(() -> random.ints(random.nextInt(longest + 1), 0, letters.size())
                            .mapToObj(letters::get)
                            .collect(Collectors.joining()))
                    .limit(random.nextInt(1000))
                    .map(text -> new Address(text, random.nextBoolean() ? null : text))
                    .toList();
            assertThat(ADDRESS.codec()
                            .decode(ADDRESS.codec().encode(addresses, Faults.THROW), addresses.size(), Faults.THROW))
                    .isEqualTo(addresses);
        }
    }

    @Test
    void bytesAreSharedWithNobody() {
        Defaults record = DEFAULTS.builder().name("a").build();
        List<Vector> columns = new ArrayList<>();
        DEFAULTS.codec()
                .encode(List.of(record), Faults.THROW)
                .forEach(column -> columns.add(new ConstantVector(2, column)));
        record.bytes()[0] = 9;
        List<Defaults> read = DEFAULTS.codec().decode(columns, 2, Faults.THROW);
        read.get(0).bytes()[0] = 9;
        assertThat(read.get(1).bytes()).containsExactly(1, 2);
        assertThat(DEFAULTS.builder().name("a").build().bytes()).containsExactly(1, 2);
    }

    @Test
    void onlyHandWrittenCodeCountsAsConstructorLogic() {
        assertThat(List.of(PRIMITIVES, BOXES, ADDRESS, DEFAULTS))
                .noneMatch(schema -> schema.codec().hasConstructorLogic());
        assertThat(List.of(LINE, BASKET, BEAN, TAGGED, PAYMENT))
                .allMatch(schema -> schema.codec().hasConstructorLogic());
    }

    @Test
    void documentOnTheClassPathSaysWhatTheClassSays() throws IOException {
        for (RecordSchema<?> schema :
                List.of(PRIMITIVES, BOXES, SCALARS, CONTAINERS, BASKET, PAYMENT, DEFAULTS, FITTED, BEAN)) {
            String folder = "/META-INF/schemas/" + schema.rowType().field(0).owner();
            try (InputStream in = getClass().getResourceAsStream(folder + "/schema.json")) {
                assertThat(SchemaDocument.read(new String(in.readAllBytes(), UTF_8)))
                        .isEqualTo(schema.table());
            }
        }
    }

    @Test
    void schemaDeserializesToItsConstantAndItsFieldsStillWork() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(List.of(BASKET, BASKET.lines.status, DEFAULTS.rowType()));
        }
        List<?> read = (List<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(read.get(0)).isSameAs(BASKET);
        assertThat(((Expr) read.get(1)).operand(Status.OPEN)).isEqualTo(new Node.Literal("o"));
        Trait.ValueSupplier serials = ((RowType) read.get(2))
                .named("serial")
                .trait(Trait.ComputedDefault.class)
                .orElseThrow()
                .values();
        assertThat(serials.get()).isInstanceOf(Long.class).isNotEqualTo(serials.get());
    }

    private static <T> void assertStoredAs(RecordSchema<T> schema, T record, String stored) {
        List<Vector> columns = schema.codec().encode(List.of(record, record), Faults.THROW);
        assertThat(row(schema, columns, 1)).hasToString(stored);
        assertThat(schema.codec().decode(columns, 2, Faults.THROW)).containsExactly(record, record);
        List<Vector> constants = columns.stream()
                .<Vector>map(column -> new ConstantVector(3, column.slice(0, 1)))
                .toList();
        assertThat(schema.codec().decode(constants, 3, Faults.THROW)).containsExactly(record, record, record);
    }

    private static List<Object> row(RecordSchema<?> schema, List<Vector> columns, int row) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> Values.get(schema.rowType().field(i).type(), columns.get(i), row))
                .toList();
    }

    private static List<Vector> columns(RecordSchema<?> schema, Object... values) {
        return IntStream.range(0, values.length)
                .mapToObj(i -> Values.toVector(schema.rowType().field(i).type(), Collections.singletonList(values[i])))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
