package dev.schemas.internal.function;

import dev.schemas.error.ValidationException;
import dev.schemas.expr.Node;
import dev.schemas.expr.Op;
import dev.schemas.internal.term.Coercion;
import dev.schemas.internal.term.Term;
import dev.schemas.type.Comparison;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import java.math.RoundingMode;
import java.util.function.Function;

/** The rule of each operation on single rows. */
final class Functions {
    private Functions() {}

    static Function<Invocation, Term> rule(Node.Call call) {
        return switch (call.op()) {
            case EQ, NE, LT, LE, GT, GE ->
                in -> Comparisons.compare(Comparison.valueOf(in.op().name()), in.term(0), in.term(1));
            case IS_NULL -> in -> Logic.isNull(in.term(0), true);
            case IS_NOT_NULL -> in -> Logic.isNull(in.term(0), false);
            case AND, OR ->
                in -> Logic.chain(
                        in.op(),
                        Logic.operands(in.op(), call).stream()
                                .map(in.resolver()::resolve)
                                .toList());
            case NOT -> in -> Logic.not(in.term(0));
            case ANY -> in -> Logic.quantify(in.eachElement(), true);
            case ALL -> in -> Logic.quantify(in.eachElement(), false);
            case TRANSFORM -> Invocation::eachElement;
            case REQUIRED -> in -> Choices.required(in.term(0));
            case COALESCE -> in -> Choices.coalesce(in.terms());
            case WHEN -> in -> Choices.when(in.terms());
            case PLUS, MINUS, TIMES, DIVIDED_BY -> in -> operator(in.op(), in.term(0), in.term(1));
            case ROUND ->
                in -> Rounding.round(
                        in.term(0, Type::isNumeric, "a number"),
                        in.literal(1, Integer.class),
                        in.literal(2, RoundingMode.class));
            case TO_DOUBLE -> in -> Coercion.cast(in.term(0), Scalar.FLOAT64);
            case TO_DECIMAL ->
                in -> Coercion.cast(
                        in.term(0), new DecimalType(in.literal(1, Integer.class), in.literal(2, Integer.class)));
            case CAST -> in -> Coercion.cast(in.term(0), in.literal(1, Type.class));
            case IN -> in -> Lookups.in(in.terms());
            case BETWEEN -> in -> Lookups.between(in.term(0), in.term(1), in.term(2));
            case TRANSLATE, TRANSLATE_STRICTLY -> in -> Lookups.translate(in.op(), in.terms());
            case LEAST -> in -> Reductions.extreme(in, Op.MIN);
            case GREATEST -> in -> Reductions.extreme(in, Op.MAX);
            case APPLY -> UserFunction::resolve;
            case ABS, NEGATE -> Maths::changeSign;
            case SIGN -> in -> Maths.sign(in.number(0));
            case REMAINDER -> in -> Maths.remainder(in.number(0), in.number(1));
            case QUOTIENT -> in -> Maths.quotient(in.op(), Scalar.INT64, in.integer(0), in.integer(1));
            case SQRT, CBRT, EXP, LN, LOG10, SIN, COS, TAN, ASIN, ACOS, ATAN, TO_RADIANS, TO_DEGREES -> Maths::ofDouble;
            case POW, ATAN2 -> Maths::ofTwoDoubles;
            case IS_NAN, IS_FINITE -> Maths::testDouble;
            case LENGTH -> Texts::length;
            case UPPER, LOWER -> in -> Texts.changeCase(in.op(), in.text(0));
            case TRIM, TRIM_START, TRIM_END -> Texts::trim;
            case IS_BLANK -> in -> Texts.isBlank(in.text(0));
            case SUBSTRING -> Texts::substring;
            case CONCAT -> in -> Texts.concat(in.terms());
            case REPLACE -> in -> Texts.replace(in.text(0), in.text(1), in.text(2));
            case PAD_START, PAD_END -> Texts::pad;
            case REPEAT -> in -> Texts.repeat(in.text(0), in.integer(1));
            case REVERSE -> Texts::reverse;
            case SHA256 -> in -> Texts.digest(in, "SHA-256");
            case MD5 -> in -> Texts.digest(in, "MD5");
            case STARTS_WITH, ENDS_WITH -> in -> TextSearches.affix(in.op(), in.text(0), in.text(1));
            case LIKE -> in -> TextSearches.like(in.text(0), in.literal(1, String.class));
            case SPLIT -> in -> TextSearches.split(in.text(0), in.literal(1, String.class));
            case MATCHES, CONTAINS_MATCH -> Regexes::test;
            case EXTRACT -> Regexes::extract;
            case EXTRACT_ALL -> Regexes::extractAll;
            case SPLIT_REGEX -> Regexes::split;
            case REPLACE_ALL -> Regexes::replaceAll;
            case PARSE -> in -> Formats.parse(in.text(0), in.literal(1, Type.class), in.literal(2, String.class));
            case FORMAT -> in -> Formats.format(in.term(0), in.literal(1, String.class));
            case YEAR, QUARTER, MONTH, DAY_OF_MONTH, DAY_OF_WEEK, DAY_OF_YEAR, WEEK, WEEK_YEAR -> Calendars::datePart;
            case HOUR, MINUTE, SECOND, NANO -> Calendars::timePart;
            case TO_DATE -> Calendars::dateOf;
            case TO_TIME -> Calendars::timeOf;
            case TO_YEAR_MONTH -> in -> Calendars.yearMonth(Calendars.dateOf(in));
            case END_OF_MONTH -> in -> Calendars.endOfMonth(Calendars.dateOf(in));
            case DATE_OF -> in -> Calendars.date(in.integer(0), in.integer(1), in.integer(2));
            case AT_TIME -> Calendars::atTime;
            case AT_ZONE -> Calendars::atZone;
            case TO_INSTANT -> Calendars::toInstant;
            case PLUS_UNITS, MINUS_UNITS -> in -> TimeArithmetic.plus(in, in.op() == Op.MINUS_UNITS);
            case UNTIL -> TimeArithmetic::until;
            case TRUNCATED_TO -> TimeArithmetic::truncate;
            case TO_EPOCH, TO_WHOLE -> TimeArithmetic::toUnits;
            case EPOCH_TO_INSTANT, TO_DURATION -> TimeArithmetic::fromUnits;
            case SIZE, IS_EMPTY -> Containers::size;
            case CONTAINS, INDEX_OF -> Containers::search;
            case GET -> Containers::get;
            case CONTAINS_KEY -> Containers::containsKey;
            case KEYS, VALUES -> in -> Containers.part(in.op(), Containers.map(in));
            case ENTRIES -> in -> Composites.entries(Containers.map(in));
            case IS_CASE -> Containers::isCase;
            case CASE_NAME -> Containers::caseName;
            case SINGLE -> in -> Lists.single(in.list(0));
            case SLICE -> in -> Lists.slice(in.list(0), in.integer(1), in.integer(2));
            case FILTER -> Lists::filter;
            case DISTINCT -> in -> Lists.distinct(in.list(0));
            case SORT_BY -> Lists::sort;
            case REVERSED -> in -> Lists.reversed(in.list(0));
            case APPEND_ALL -> in -> Lists.appendAll(in.list(0), in.term(1));
            case FLATTEN -> in -> Lists.flatten(in.list(0));
            case JOIN -> in -> Lists.join(in.list(0), in.literal(1, String.class));
            case LIST_SUM -> in -> Reductions.ofElements(in, in.list(0), Op.SUM);
            case LIST_MEAN -> in -> Reductions.ofElements(in, in.list(0), Op.MEAN);
            case LIST_MIN -> in -> Reductions.ofElements(in, in.list(0), Op.MIN);
            case LIST_MAX -> in -> Reductions.ofElements(in, in.list(0), Op.MAX);
            case REDUCE -> Reductions::reduce;
            case LIST_OF -> in -> Composites.list(in.terms());
            case STRUCT_OF -> Constructors::struct;
            case ZIP -> Constructors::zip;
            case MAP_OF -> in -> Constructors.map(in.list(0), in.list(1));
            case EACH ->
                throw new ValidationException(
                        call + " has a meaning only inside any, all or transform on the same list");
            case COUNT,
                    SUM,
                    MEAN,
                    MIN,
                    MAX,
                    COUNT_DISTINCT,
                    MEDIAN,
                    QUANTILE,
                    VARIANCE,
                    STANDARD_DEVIATION,
                    FIRST,
                    LAST,
                    COLLECT,
                    AGGREGATE,
                    WHERE ->
                throw new ValidationException(
                        call + " is an aggregate: use it once in aggregate(...), or give it a window with over(...)");
            case OVER, ROW_NUMBER, RANK, DENSE_RANK, LAG, LEAD, FILL_FORWARD, FILL_BACKWARD ->
                throw new ValidationException(
                        call + " looks at other rows: compute it in a step of its own, with add(...)");
        };
    }

    private static Term operator(Op op, Term left, Term right) {
        return TimeArithmetic.applies(left.type()) || TimeArithmetic.applies(right.type())
                ? TimeArithmetic.operator(op, left, right)
                : Arithmetic.apply(op, left, right);
    }
}
