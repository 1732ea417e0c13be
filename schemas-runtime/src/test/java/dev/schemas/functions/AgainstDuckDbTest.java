package dev.schemas.functions;

import static dev.schemas.Exprs.col;
import static dev.schemas.Exprs.concat;
import static dev.schemas.Exprs.count;
import static dev.schemas.Exprs.dateOf;
import static dev.schemas.Exprs.greatest;
import static dev.schemas.Exprs.least;
import static dev.schemas.Exprs.listOf;
import static dev.schemas.Exprs.mapOf;
import static dev.schemas.Exprs.structOf;
import static java.time.temporal.ChronoUnit.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.schemas.expr.Col;
import dev.schemas.expr.Expr;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each function gives, row for row, what DuckDB's SQL gives. A bad row here is an error there. */
class AgainstDuckDbTest {
    private static final Col S = col("s");
    private static final Col T = col("t");
    private static final Col I = col("i");
    private static final Col J = col("j");
    private static final Col N = col("n");
    private static final Col X = col("x");
    private static final Col M = col("m");
    private static final Col W = col("w");
    private static final Col D = col("d");
    private static final Col P = col("p");
    private static final Col XS = col("xs");
    private static final Col SS = col("ss");
    private static final Col KV = col("kv");
    private static final String COLUMNS =
            "s TEXT;t TEXT;i INT;j INT;n BIGINT;x DOUBLE;y DOUBLE;m DECIMAL(9,2);w DECIMAL(30,4);d DATE;e DATE;c TIME;p TIMESTAMP;q TIMESTAMP;xs INT[];ys INT[];ss TEXT[];xss INT[][];kv MAP(TEXT,INT)";

    private static Connection duck;

    @BeforeAll
    static void load() throws SQLException {
        duck = DriverManager.getConnection("jdbc:duckdb:");
        try (Statement sql = duck.createStatement()) {
            sql.execute("SET autoinstall_known_extensions = false; CREATE TABLE samples (" + COLUMNS.replace(';', ',')
                    + ")");
            sql.execute("INSERT INTO samples VALUES "
                    + Samples.ROWS.stream()
                            .map(row -> Pattern.compile(";")
                                    .splitAsStream(COLUMNS)
                                    .map(column -> column.split(" ", 2))
                                    .map(column -> literal(row.get(column[0])) + "::" + column[1])
                                    .collect(Collectors.joining(",", "(", ")")))
                            .collect(Collectors.joining(",")));
        }
    }

    @AfterAll
    static void close() throws SQLException {
        duck.close();
    }

    private static String literal(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(AgainstDuckDbTest::literal).collect(Collectors.joining(",", "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return "map(" + literal(new ArrayList<>(map.keySet())) + "," + literal(new ArrayList<>(map.values())) + ")";
        }
        return value == null ? "NULL" : "'" + value + "'";
    }

    @TestFactory
    List<DynamicTest> numbers() {
        return List.of(
                same(I.abs(), "abs(i)"),
                same(X.abs(), "abs(x)"),
                same(M.abs(), "abs(m)"),
                same(W.abs(), "abs(w)"),
                failing(N.abs(), "abs(n)"),
                failing(N.negate(), "-n"),
                same(W.negate(), "-w"),
                same(X.negate(), "-x"),
                same(M.negate(), "-m"),
                same(N.sign(), "sign(n)"),
                same(W.sign(), "sign(w)"),
                same(M.sign(), "sign(m)"),
                same(X.floor(), "floor(x)"),
                same(X.ceil(), "ceil(x)"),
                same(M.floor(), "floor(m)"),
                same(W.ceil(), "ceil(w)"),
                failing(J.remainder(I), "j % i"),
                same(N.remainder(7), "n % 7"),
                failing(M.remainder(I), "m % i"),
                failing(W.remainder(M), "w % m"),
                failing(N.quotient(I), "n // i"),
                same(I.abs().sqrt(), "sqrt(abs(i))"),
                same(X.cbrt(), "cbrt(x)"),
                same(I.exp(), "exp(i)"),
                same(M.abs().plus(1).ln(), "ln(abs(m) + 1)"),
                same(W.abs().plus(1).log10(), "log10(abs(w) + 1)"),
                same(M.sin(), "sin(m)"),
                same(I.cos(), "cos(i)"),
                same(I.tan(), "tan(i)"),
                same(X.atan(), "atan(x)"),
                same(I.dividedBy(6).asin(), "asin(i / 6)"),
                same(I.dividedBy(6).acos(), "acos(i / 6)"),
                same(M.toRadians(), "radians(m)"),
                same(M.toDegrees(), "degrees(m)"),
                same(X.atan2(col("y")), "atan2(x, y)"),
                same(M.pow(J.abs()), "pow(m, abs(j))"),
                same(X.isNaN(), "isnan(x)"),
                same(X.isFinite(), "isfinite(x)"));
    }

    @TestFactory
    List<DynamicTest> choices() {
        return List.of(
                same(I.in(1, -2, 99L), "i IN (1, -2, 99)"),
                same(S.in("", "a", "東"), "s IN ('', 'a', '東')"),
                same(M.in(0, 9999999.99), "m IN (0, 9999999.99)"),
                same(W.in(0), "w IN (0)"),
                same(X.in(0.0, 1), "x IN (0, 1)"),
                same(D.in("2024-02-29", LocalDate.of(2024, 3, 31)), "d IN ('2024-02-29', '2024-03-31')"),
                same(I.between(J, 4), "i BETWEEN j AND 4"),
                same(S.between("a", T), "s BETWEEN 'a' AND t"),
                same(P.between(D, col("q")), "p BETWEEN d AND q"),
                same(least(I, J, N), "least(i, j, n)"),
                same(greatest(S, T), "greatest(s, t)"),
                same(greatest(X, col("y")), "greatest(x, y)"),
                same(least(W, M, 5), "least(w, m, 5)"),
                same(greatest(D, col("e")), "greatest(d, e)"),
                same(I.clamp(-1, 3), "CASE WHEN i NOTNULL THEN least(greatest(i, -1), 3) END"),
                same(
                        T.translate(Map.of("a", "A", "", "none")),
                        "CASE t WHEN 'a' THEN 'A' WHEN '' THEN 'none' ELSE t END"),
                same(
                        I.translate(Map.of(1, "one", 2, "two"), S),
                        "CASE WHEN i = 1 THEN 'one' WHEN i = 2 THEN 'two' WHEN i NOTNULL THEN s END"),
                same(T.translate(Map.of("a", 1.5, "b", 2), null), "CASE t WHEN 'a' THEN 1.5 WHEN 'b' THEN 2 END"),
                failing(T.translateStrictly(Map.of("a", 1, "b", 2)), "CASE t WHEN 'a' THEN 1 WHEN 'b' THEN 2 END"));
    }

    @TestFactory
    List<DynamicTest> text() {
        return List.of(
                same(S.length(), "length(s)"),
                same(S.isEmpty(), "s = ''"),
                same(S.isBlank(), "trim(s) = ''"),
                same(S.trim(), "trim(s)"),
                same(S.trimStart(), "ltrim(s)"),
                same(S.trimEnd(), "rtrim(s)"),
                same(S.trim("a😀é"), "trim(s, 'a😀é')"),
                same(S.trimStart("ab"), "ltrim(s, 'ab')"),
                same(S.trimEnd("東b"), "rtrim(s, '東b')"),
                same(S.substring(1, 3), "substring(s, 2, 2)"),
                same(S.substring(-2), "right(s, 2)"),
                same(S.substring(0, I), "left(s, i)"),
                same(
                        S.substring(I, J),
                        "s[CASE WHEN i < 0 THEN i ELSE i + 1 END : CASE WHEN j < 0 THEN j - 1 ELSE j END]"),
                same(S.startsWith(T), "starts_with(s, t)"),
                same(S.endsWith(T), "ends_with(s, t)"),
                same(S.contains(T), "contains(s, t)"),
                same(S.contains("😀"), "contains(s, '😀')"),
                same(S.indexOf(T), "strpos(s, t) - 1"),
                same(S.like("%a_"), "s LIKE '%a_'"),
                same(S.like("_%ab%b"), "s LIKE '_%ab%b'"),
                same(S.like("__"), "s LIKE '__'"),
                same(S.like("%\\%%"), "s LIKE '%\\%%' ESCAPE '\\'"),
                same(S.like(""), "s LIKE ''"),
                same(concat(S, "-", I, M, D), "s || '-' || i || m || d"),
                same(S.replace(T, col("s").substring(-1)), "replace(s, t, right(s, 1))"),
                same(S.replace("aa", "😀"), "replace(s, 'aa', '😀')"),
                same(T.padStart(7, "東b"), "lpad(t, 7, '東b')"),
                same(S.padEnd(4, "."), "rpad(s, greatest(4, length(s))::INT, '.')"),
                same(T.repeat(I), "repeat(t, i)"),
                same(S.reverse(), "reverse(s)"),
                same(S.sha256(), "sha256(s)"),
                same(S.md5(), "md5(s)"),
                same(S.split(","), "string_split(s, ',')"),
                same(S.split("ab"), "string_split(s, 'ab')"),
                same(S.matches("[ab]*."), "regexp_full_match(s, '[ab]*.')"),
                same(S.containsMatch("\\d.$"), "regexp_matches(s, '\\d.$')"),
                same(S.extract("b(.)", 1), "nullif(regexp_extract(s, 'b(.)', 1), '')"),
                same(S.extractAll("(a+)[^a]", 1), "regexp_extract_all(s, '(a+)[^a]', 1)"),
                same(S.replaceAll("(a)(.)", "$2-$1"), "regexp_replace(s, '(a)(.)', '\\2-\\1', 'g')"),
                same(S.splitRegex("[ ,]+"), "string_split_regex(s, '[ ,]+')"));
    }

    @TestFactory
    List<DynamicTest> datesAndTimes() {
        return List.of(
                same(D.year(), "year(d)"),
                same(P.quarter(), "quarter(p)"),
                same(P.month(), "month(p)"),
                same(P.dayOfMonth(), "day(p)"),
                same(D.dayOfWeek(), "isodow(d)"),
                same(P.dayOfYear(), "dayofyear(p)"),
                same(D.week(), "week(d)"),
                same(D.weekYear(), "isoyear(d)"),
                same(P.hour(), "hour(p)"),
                same(col("c").minute(), "minute(c)"),
                same(P.second(), "second(p)"),
                same(P.nano(), "microsecond(p) % 1000000 * 1000"),
                same(P.toDate(), "p::DATE"),
                same(P.toTime(), "p::TIME"),
                same(P.endOfMonth(), "last_day(p)"),
                same(D.atTime(col("c")), "d + c"),
                same(D.atStartOfDay(), "d::TIMESTAMP"),
                failing(dateOf(2023, J, I.plus(27)), "make_date(2023, j, i + 27)"),
                same(D.plus(I, DAYS), "d + i"),
                same(D.minus(I, MONTHS), "(d - to_months(i))::DATE"),
                same(P.plus(I, YEARS), "p + to_years(i)"),
                same(P.minus(I, WEEKS), "p - to_weeks(i)"),
                same(P.plus(I, MILLIS), "p + to_milliseconds(i)"),
                same(col("c").minus(I, HOURS), "c - to_hours(i)"),
                same(P.truncatedTo(HOURS), "date_trunc('hour', p)"),
                same(P.truncatedTo(WEEKS), "date_trunc('week', p)::TIMESTAMP"),
                same(D.truncatedTo(WEEKS), "date_trunc('week', d)::DATE"),
                same(P.truncatedTo(MONTHS), "date_trunc('month', p)::TIMESTAMP"),
                same(D.truncatedTo(IsoFields.QUARTER_YEARS), "date_trunc('quarter', d)::DATE"),
                same(D.truncatedTo(DECADES), "date_trunc('decade', d)::DATE"),
                same(D.until(col("e"), DAYS), "e - d"),
                same(P.until(col("q"), MINUTES), "date_sub('minute', p, q)"),
                same(P.format("yyyy/MM/dd HH:mm EEEE MMM"), "strftime(p, '%Y/%m/%d %H:%M %A %b')"),
                same(D.format("YYYY-'W'ww"), "strftime(d, '%G-W%V')"),
                same(
                        P.format("dd.MM.yyyy HH:mm").parseDateTime("dd.MM.yyyy HH:mm"),
                        "strptime(strftime(p, '%d.%m.%Y %H:%M'), '%d.%m.%Y %H:%M')"));
    }

    @TestFactory
    List<DynamicTest> listsAndMaps() {
        return List.of(
                same(XS.size(), "len(xs)"),
                same(SS.isEmpty(), "len(ss) = 0"),
                same(XS.head(), "xs[1]"),
                same(SS.get(I), "ss[CASE WHEN i < 0 THEN i ELSE i + 1 END]"),
                same(col("xss").get(-1), "xss[-1]"),
                same(
                        XS.slice(I, J),
                        "xs[CASE WHEN i < 0 THEN i ELSE i + 1 END : CASE WHEN j < 0 THEN j - 1 ELSE j END]"),
                same(XS.contains(I), "list_contains(xs, i)"),
                same(SS.contains("a"), "list_contains(ss, 'a')"),
                same(XS.contains(M), "list_contains(xs, m)"),
                same(
                        SS.indexOf(T),
                        "CASE WHEN ss NOTNULL AND t NOTNULL THEN coalesce(list_position(ss, t), 0) - 1 END"),
                same(SS.sort(), "list_sort(ss, 'ASC', 'NULLS LAST')"),
                same(XS.sortBy(XS.each().desc()), "list_sort(xs, 'DESC', 'NULLS LAST')"),
                same(SS.reversed(), "list_reverse(ss)"),
                same(XS.filter(XS.each().isNotNull()).distinct().sort(), "list_sort(list_distinct(xs))"),
                same(XS.filter(XS.each().gt(I)), "list_filter(xs, lambda v: v > i)"),
                same(XS.sort().transform(XS.each().abs()), "list_transform(list_sort(xs), lambda v: abs(v))"),
                same(col("xss").flatten(), "flatten(xss)"),
                same(XS.appendAll(col("ys")), "xs || ys"),
                same(SS.join("·"), "CASE WHEN ss NOTNULL THEN coalesce(array_to_string(ss, '·'), '') END"),
                same(XS.join(""), "CASE WHEN xs NOTNULL THEN coalesce(array_to_string(xs, ''), '') END"),
                same(XS.listSum(), "list_sum(xs)"),
                same(XS.listMean(), "list_avg(xs)"),
                same(SS.listMin(), "list_min(ss)"),
                same(XS.listMax(), "list_max(xs)"),
                same(XS.reduce(XS.each().median()), "list_median(xs)"),
                same(SS.reduce(SS.each().countDistinct()), "list_unique(ss)"),
                same(
                        XS.reduce(XS.each()
                                .times(J)
                                .sum()
                                .where(XS.each().gt(0))
                                .plus(count())
                                .plus(I)),
                        "list_sum([v * j FOR v IN xs IF v > 0]) + len(xs) + i"),
                same(col("xss").transform(col("xss").each().listSum()), "list_transform(xss, lambda v: list_sum(v))"),
                same(listOf(I, N, 3), "[i, n, 3]"),
                same(structOf(S, I.abs().as("k")).get("k"), "({'s': s, 'k': abs(i)}).k"),
                same(KV.size(), "cardinality(kv)"),
                same(KV.keys(), "map_keys(kv)"),
                same(KV.values(), "map_values(kv)"),
                same(KV.get(T), "kv[t]"),
                same(KV.get("a"), "kv['a']"),
                same(KV.containsKey(T), "map_contains(kv, t)"),
                same(
                        KV.entries().transform(KV.entries().each().get("key").length()),
                        "list_transform(map_entries(kv), lambda v: length(v.key))"),
                failing(mapOf(SS, XS).values(), "map_values(map(ss, xs))"));
    }

    private static DynamicTest same(Expr expression, String sql) {
        return compared(expression, sql, false);
    }

    private static DynamicTest failing(Expr expression, String sql) {
        return compared(expression, "TRY(" + sql + ")", true);
    }

    private static DynamicTest compared(Expr expression, String sql, boolean fails) {
        return dynamicTest(expression.toString(), () -> {
            List<Object> ours = Samples.results(expression);
            assertThat(ours.contains(Samples.BAD))
                    .as(expression + " has bad rows")
                    .isEqualTo(fails);
            Term term = Samples.resolve(expression);
            Type type = term.type();
            String value = type == Scalar.DATE
                    ? "(" + sql + ") - DATE '1970-01-01'"
                    : type instanceof TimeType ? "epoch_us(" + sql + ")" : sql;
            try (Statement query = duck.createStatement();
                    ResultSet theirs = query.executeQuery("SELECT " + value + " FROM samples ORDER BY rowid")) {
                for (int row = 0; row < Samples.SIZE; row++) {
                    assertThat(theirs.next()).isTrue();
                    Object result = ours.get(row);
                    if (Samples.BAD.equals(result)) {
                        assertThat(Samples.readsNull(term, row))
                                .as("a null is never at fault")
                                .isFalse();
                        result = null;
                    } else if (result != null && (type == Scalar.DATE || type instanceof TimeType)) {
                        result =
                                Values.toVector(type, List.of(result)).asLongs().get(0);
                    }
                    assertThat(Samples.plain(result))
                            .as("%s of %s", expression, Samples.ROWS.get(row))
                            .isEqualTo(Samples.plain(unwrapped(theirs.getObject(1))));
                }
            }
        });
    }

    private static Object unwrapped(Object value) throws SQLException {
        if (!(value instanceof Array array)) {
            return value;
        }
        List<Object> elements = new ArrayList<>();
        for (Object element : (Object[]) array.getArray()) {
            elements.add(unwrapped(element));
        }
        return elements;
    }
}
