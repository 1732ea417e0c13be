package dev.schemas.cli;

import dev.schemas.cli.Tunings.Side;
import dev.schemas.code.SourceText;
import dev.schemas.csv.Csv;
import dev.schemas.error.Messages;
import dev.schemas.io.Sink;
import dev.schemas.io.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.ParseResult;

/** The formats' options that were given. Each goes to the input or the output, and none is passed over in silence. */
final class Choices {
    private static final List<List<String>> RIVALS = List.of(
            List.of("--day-first", "--month-first"),
            List.of("--decimal-point", "--decimal-comma"),
            List.of("--header", "--no-header"),
            List.of("--header", "--columns"),
            List.of("--quote", "--no-quotes"));

    private static final List<String> ONLY_CSV_WRITES =
            List.of("charset", "nullValues", "decimalComma", "keepEmptyRows");

    private final List<Choice> left = new ArrayList<>();
    private final List<Choice> ofInput = new ArrayList<>();

    private record Choice(Tuning<?> option, Side side, Object value) {}

    Choices(List<Tunings.Section> sections, ParseResult parsed) {
        for (Tunings.Section section : sections) {
            for (Tuning<?> option : section.options()) {
                if (parsed.hasMatchedOption(option.name())) {
                    left.add(new Choice(
                            option,
                            section.side(),
                            parsed.matchedOption(option.name()).getValue()));
                }
            }
        }
        for (List<String> rivals : RIVALS) {
            if (rivals.stream().allMatch(parsed::hasMatchedOption)) {
                throw new UsageException("give " + String.join(" or ", rivals) + ", not both");
            }
        }
    }

    Source tune(Source source) {
        ofInput.addAll(take(source, Side.OUTPUT));
        // A join has several inputs, and each takes the options that its format has.
        return (Source) apply(
                ofInput.stream().filter(choice -> choice.option().fits(source)).toList(), source);
    }

    /** Gives a sink the options that the input has left. */
    Sink tuneOutput(Sink sink) {
        // Lists that were read from cells need a separator to be written.
        List<Choice> choices = new ArrayList<>(ofInput.stream()
                .filter(choice -> choice.option().name().equals("--list-separator")
                        && choice.option().fits(sink))
                .toList());
        choices.addAll(take(sink, Side.INPUT));
        return (Sink) apply(choices, sink);
    }

    void requireAllTaken(String ends) {
        if (!left.isEmpty()) {
            Tuning<?> option = left.get(0).option();
            List<String> formats = option.effects().keySet().stream()
                    .map(kind -> kind.getSimpleName().toLowerCase(Locale.ROOT))
                    .sorted()
                    .toList();
            String end = switch (left.get(0).side()) {
                case INPUT -> " input";
                case EITHER -> "";
                case OUTPUT -> " output";
            };
            throw new UsageException(
                    option.name() + " is for " + Messages.list(formats) + end + ", and has no effect on " + ends);
        }
    }

    /** Spells the input's options as calls in Java. */
    String calls() {
        return ofInput.stream()
                .map(choice -> "." + choice.option().method() + "(" + argument(choice.value()) + ")")
                .collect(Collectors.joining());
    }

    private static String argument(Object value) {
        if (value instanceof String[] texts) {
            return Arrays.stream(texts).map(SourceText::literal).collect(Collectors.joining(", "));
        }
        if (value instanceof Character mark) {
            String literal = SourceText.literal(mark.toString());
            return "'" + literal.substring(1, literal.length() - 1).replace("'", "\\'") + "'";
        }
        return value instanceof String text
                ? SourceText.literal(text)
                : value instanceof Boolean ? "" : value.toString();
    }

    private List<Choice> take(Object target, Side otherSide) {
        // JSON and XML are always written as UTF-8, and a workbook spells no value.
        List<Choice> taken = left.stream()
                .filter(choice -> choice.side() != otherSide && choice.option().fits(target))
                .filter(choice -> otherSide == Side.OUTPUT
                        || target instanceof Csv
                        || !ONLY_CSV_WRITES.contains(choice.option().method()))
                .toList();
        left.removeAll(taken);
        return taken;
    }

    private static Object apply(List<Choice> choices, Object target) {
        Object result = target;
        for (Choice choice : choices) {
            Object before = result;
            result = UsageException.blame(() -> choice.option().apply(before, choice.value()));
        }
        return result;
    }
}
