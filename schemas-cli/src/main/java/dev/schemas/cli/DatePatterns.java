package dev.schemas.cli;

import dev.schemas.Flow;
import dev.schemas.Job;
import dev.schemas.Row;
import dev.schemas.io.Source;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Trait;
import dev.schemas.type.Type;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the pattern in which a file spells each column of dates. With it in {@code @Format}, the record also reads a
 * later file in which no value tells the day from the month.
 */
final class DatePatterns {
    private static final List<String> NUMERIC =
            List.of("dd/MM/yyyy", "d/M/yyyy", "MM/dd/yyyy", "M/d/yyyy", "yyyy/MM/dd");
    private static final List<String> NAMED = List.of(
            "dd MMM yyyy", "d MMM yyyy", "dd-MMM-yyyy", "d-MMM-yyyy", "MMM d, yyyy", "MMMM d, yyyy", "d MMMM yyyy");
    private static final List<String> CLOCKS =
            List.of(" HH:mm:ss", " HH:mm", " H:mm:ss", " H:mm", " hh:mm:ss a", " h:mm:ss a", " h:mm a");

    private record Candidate(String pattern, DateTimeFormatter formatter) {}

    private DatePatterns() {}

    /** Gives a format to each field whose every value one pattern prints exactly as the file has it. */
    static RowType add(Job job, Source source, RowType inferred) {
        Map<Integer, List<Candidate>> open = new HashMap<>();
        for (int i = 0; i < inferred.size(); i++) {
            Type type = inferred.field(i).type();
            if (type == Scalar.DATE || type.equals(TimeType.DATE_TIME)) {
                open.put(i, candidates(type == Scalar.DATE ? List.of("") : CLOCKS));
            }
        }
        if (open.isEmpty()) {
            return inferred;
        }
        RowType spelt = inferred.map(field ->
                field.type().isNested() ? field : field.withType(Scalar.TEXT).withNullable(true));
        try (Stream<Row> values = job.stream(Flow.read(source, inferred));
                Stream<Row> texts = job.stream(Flow.read(source, spelt))) {
            Iterator<Row> text = texts.iterator();
            for (Iterator<Row> value = values.iterator(); !open.isEmpty() && value.hasNext(); ) {
                narrow(open, value.next(), text.next());
            }
        }
        List<Field> fields = new ArrayList<>(inferred.fields());
        open.forEach((index, left) -> {
            // Both orders are left if each day equals its month.
            if (left.stream().map(DatePatterns::startsWithDay).distinct().count() == 1) {
                fields.set(
                        index,
                        fields.get(index).with(new Trait.Format(left.get(0).pattern())));
            }
        });
        return new RowType(fields);
    }

    private static void narrow(Map<Integer, List<Candidate>> open, Row values, Row texts) {
        open.forEach((index, left) -> {
            if (values.get(index) instanceof TemporalAccessor value) {
                String text = String.valueOf(texts.get(index)).strip();
                left.removeIf(candidate -> !candidate.formatter().format(value).equals(text));
            }
        });
        open.values().removeIf(List::isEmpty);
    }

    private static boolean startsWithDay(Candidate candidate) {
        return candidate.pattern().startsWith("d");
    }

    private static List<Candidate> candidates(List<String> clocks) {
        Stream<String> numeric =
                NUMERIC.stream().flatMap(date -> Stream.of(date, date.replace('/', '.'), date.replace('/', '-')));
        return Stream.concat(numeric, NAMED.stream())
                .filter(date -> !date.equals("yyyy-MM-dd"))
                .flatMap(date -> clocks.stream().map(clock -> date + clock))
                .map(pattern -> new Candidate(pattern, DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH)))
                .collect(Collectors.toCollection(ArrayList::new));
    }
}
