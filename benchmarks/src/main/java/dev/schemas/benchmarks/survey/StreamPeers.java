package dev.schemas.benchmarks.survey;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.groupingByConcurrent;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.maxBy;
import static java.util.stream.Collectors.reducing;
import static java.util.stream.Collectors.teeing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.schemas.Flow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collector;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each step as a parallel stream over a list of records, which is made before the timing. */
final class StreamPeers {
    private static final Pattern DOMAIN = Pattern.compile("@([a-z0-9]+)\\.");
    private static final Pattern LIKE = Pattern.compile("77.*@mail1.\\.");
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("dd.MM.yyyy HH:mm", Locale.ROOT);
    private static final BigDecimal LIMIT = new BigDecimal(500);
    private static final BigDecimal RATE = new BigDecimal("1.19");
    private static final Collector<Visit, ?, BigDecimal> TOTAL =
            reducing(BigDecimal.ZERO, Visit::price, BigDecimal::add);

    private final Flow<Visit> source;
    private @Nullable List<Visit> visits;

    private record Pair(Object first, @Nullable Object second) {}

    StreamPeers(Flow<Visit> source) {
        this.source = source;
    }

    List<Cell.Peer> doing(Function<Stream<Visit>, Collection<?>> step) {
        return List.of(new Cell.Peer("streams", () -> {
            visits = visits != null ? visits : source.toList();
            return (long) step.apply(visits.parallelStream()).size();
        }));
    }

    List<Cell.Peer> of(String step) {
        return doing(
                switch (step) {
                    case "filter" ->
                        all -> all.filter(v -> v.price().compareTo(LIMIT) > 0
                                        && (v.country().equals("c1")
                                                || v.country().equals("c2")))
                                .toList();
                    case "decimal arithmetic" ->
                        each(v -> v.price()
                                .multiply(RATE)
                                .add(BigDecimal.valueOf(v.customer()))
                                .setScale(2, RoundingMode.HALF_UP));
                    case "when" -> each(v -> v.weight() < 100 ? "light" : v.weight() < 70000 ? "medium" : "heavy");
                    case "upper and concat" -> each(v -> v.email().toUpperCase(Locale.ROOT) + "/" + v.customer());
                    case "like" ->
                        all -> all.filter(v -> v.email().contains("77")
                                        && LIKE.matcher(v.email()).find())
                                .map(Visit::id)
                                .toList();
                    case "regular expression" ->
                        each(v -> {
                            Matcher match = DOMAIN.matcher(v.email());
                            return match.find() ? match.group(1) : "";
                        });
                    case "split" -> each(v -> v.email().split("@", -1));
                    case "date parts" ->
                        each(v -> new Pair(
                                v.moment().getYear(),
                                v.moment().truncatedTo(ChronoUnit.DAYS).withDayOfMonth(1)));
                    case "date format" -> each(v -> FORMAT.format(v.moment()));
                    case "explode" ->
                        all -> all.<Pair>mapMulti((v, out) ->
                                        v.tags().forEach(tag -> out.accept(new Pair(v.id(), tag))))
                                .toList();
                    case "unpivot" ->
                        all -> all.<Pair>mapMulti((v, out) -> {
                                    out.accept(new Pair(v.id(), new Pair("customer", v.customer())));
                                    out.accept(new Pair(v.id(), new Pair("skewed", v.skewed())));
                                })
                                .toList();
                    case "pivot" ->
                        grouped(
                                Visit::customer,
                                groupingBy(v -> v.country().compareTo("c2") > 0 ? "other" : v.country(), TOTAL));
                    case "group by text" -> grouped(Visit::email, teeing(counting(), TOTAL, Pair::new));
                    case "group by a skewed key" ->
                        grouped(
                                Visit::skewed,
                                teeing(averagingDouble(Visit::weight), maxBy(comparing(Visit::email)), Pair::new));
                    case "count distinct" ->
                        all -> all.collect(groupingBy(Visit::country, mapping(Visit::customer, toSet())))
                                .values();
                    case "distinct" ->
                        all -> all.map(v -> new Pair(v.customer(), v.country()))
                                .unordered()
                                .distinct()
                                .toList();
                    case "first row of each key" ->
                        all -> all.collect(toMap(Visit::customer, v -> v, (first, later) -> first))
                                .values();
                    case "join on text" -> this::joined;
                    case "sort by text" ->
                        all -> all.sorted(comparing(Visit::email).thenComparingLong(Visit::id))
                                .toList();
                    case "sort by time" ->
                        all -> all.sorted(comparing(Visit::moment).thenComparingLong(Visit::id))
                                .toList();
                    case "top 100" ->
                        all -> all.sorted(comparingDouble(Visit::weight)
                                        .reversed()
                                        .thenComparingLong(Visit::id))
                                .limit(100)
                                .toList();
                    case "running sum" -> partitioned(Visit::customer, StreamPeers::runningSums);
                    case "rank" -> partitioned(Visit::country, StreamPeers::ranks);
                    default -> throw new IllegalArgumentException(step);
                });
    }

    private static Function<Stream<Visit>, Collection<?>> each(Function<Visit, Object> value) {
        return all -> all.map(value).toList();
    }

    private static Function<Stream<Visit>, Collection<?>> grouped(
            Function<Visit, Object> key, Collector<Visit, ?, ?> values) {
        return all -> all.collect(groupingByConcurrent(key, values)).entrySet();
    }

    private static Function<Stream<Visit>, Collection<?>> partitioned(
            Function<Visit, Object> key, Function<List<Visit>, List<Pair>> window) {
        return all -> all.collect(groupingBy(key)).values().parallelStream()
                .flatMap(rows -> window.apply(rows).stream())
                .toList();
    }

    /** Unlike ours, its right side is made inside the timing. */
    private Collection<?> joined(Stream<Visit> all) {
        Map<String, Long> firstIds = Optional.ofNullable(visits).orElseThrow().parallelStream()
                .filter(v -> v.id() % 4 == 0)
                .collect(toMap(Visit::email, Visit::id, Math::min));
        return all.map(v -> new Pair(v, firstIds.get(v.email()))).toList();
    }

    private static List<Pair> runningSums(List<Visit> rows) {
        List<Pair> sums = new ArrayList<>();
        BigDecimal sum = BigDecimal.ZERO;
        for (Visit visit : rows.stream().sorted(comparing(Visit::id)).toList()) {
            sum = sum.add(visit.price());
            sums.add(new Pair(visit.id(), sum));
        }
        return sums;
    }

    private static List<Pair> ranks(List<Visit> rows) {
        List<Visit> sorted = rows.stream().sorted(comparing(Visit::price)).toList();
        List<Pair> ranks = new ArrayList<>();
        for (int i = 0, rank = 1; i < sorted.size(); i++) {
            rank = i > 0 && sorted.get(i).price().compareTo(sorted.get(i - 1).price()) != 0 ? i + 1 : rank;
            ranks.add(new Pair(sorted.get(i).id(), rank));
        }
        return ranks;
    }
}
