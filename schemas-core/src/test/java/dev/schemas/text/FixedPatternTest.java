package dev.schemas.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.schemas.type.Scalar;
import dev.schemas.type.TimeType;
import dev.schemas.type.Type;
import dev.schemas.vector.Values;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedPatternTest {
    private static final Type CLOCK = new TimeType(TimeType.Kind.DATE_TIME, 6);

    @ParameterizedTest
    @ValueSource(strings = {"dd.MM.uuuu HH:mm", "uuuuMMddHHmmss", "MM/dd/uuuu'T'HH-mm-ss"})
    void agreesWithTheJdkOnRightAndDamagedText(String pattern) {
        FixedPattern fixed = FixedPattern.of(CLOCK, pattern);
        DateTimeFormatter jdk =
                DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
        Random random = new Random(7);
        int accepted = 0;
        for (int i = 0; i < 3000; i++) {
            LocalDateTime time = LocalDateTime.of(1, 1, 1, 0, 0)
                    .plusSeconds(random.nextLong(9998L * 365 * 86_400))
                    .withNano(1000);
            String text = jdk.format(time);
            assertThat(fixed.print(Values.toVector(CLOCK, List.of(time))).string(0))
                    .isEqualTo(text);

            byte[] damaged = text.getBytes(UTF_8);
            damaged[random.nextInt(damaged.length)] = (byte) "01239/: x".charAt(random.nextInt(9));
            long expected;
            try {
                LocalDateTime read = LocalDateTime.parse(new String(damaged, UTF_8), jdk);
                expected = read.getYear() == 0 ? LongParser.LEFT : read.toEpochSecond(ZoneOffset.UTC);
                accepted++;
            } catch (DateTimeParseException e) {
                expected = LongParser.LEFT;
            }
            assertThat(fixed.seconds(damaged, 0, damaged.length)).isEqualTo(expected);
        }
        assertThat(accepted).isBetween(500, 2500);
    }

    @Test
    void leavesOtherPatternsAndFarYearsToTheJdk() {
        for (String pattern : List.of("d.M.yyyy", "dd MMMM yyyy", "yy-MM-dd", "yyyy-MM-dd dd", "yyyy'T''T'MM")) {
            assertThat(FixedPattern.of(Scalar.DATE, pattern)).as(pattern).isNull();
        }
        assertThat(FixedPattern.of(Scalar.DATE, "yyyy-MM")
                        .print(Values.toVector(Scalar.DATE, List.of(LocalDate.of(10_000, 1, 1)))))
                .isNull();
    }
}
