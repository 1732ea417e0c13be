package dev.schemas.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WideDecimalsTest {
    @Test
    void readAndPrintAsBigDecimalDoes() {
        Random random = new Random(3);
        for (int i = 0; i < 3000; i++) {
            DecimalType type = new DecimalType(38, random.nextInt(38));
            int places = random.nextInt(type.scale() + 1);
            BigInteger digits =
                    new BigInteger(1 + random.nextInt(126), random).mod(BigInteger.TEN.pow(38 - type.scale() + places));
            BigDecimal value = new BigDecimal(random.nextBoolean() ? digits : digits.negate(), places);

            Vector read = parse(type, value.toPlainString());

            assertThat(Values.get(type, read, 0)).isEqualTo(value.setScale(type.scale()));
            assertThat(TextPrinter.show(type, read, 0))
                    .isEqualTo(value.setScale(type.scale()).toPlainString());
        }
    }

    @Test
    void refuseWhatDoesNotFitOrIsNoNumber() {
        String nines = "9".repeat(36);
        for (String text : List.of("1" + nines, nines + ".123", nines + ".1x", "9x" + "9".repeat(30), nines + "..1")) {
            assertThatThrownBy(() -> parse(new DecimalType(38, 2), text)).isInstanceOf(Misfit.class);
        }
    }

    private static Vector parse(DecimalType type, String text) {
        return TextParser.of(Field.optional("value", type))
                .parse(Values.toVector(Scalar.TEXT, List.of(text)).asBytes(), Faults.THROW);
    }
}
