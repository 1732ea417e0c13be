package dev.schemas.vector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.schemas.error.Misfit;
import dev.schemas.type.DecimalType;
import dev.schemas.type.Scalar;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import org.junit.jupiter.api.Test;

class ValuesTest {
    @Test
    void yearMonthsOfAnyYearComeBack() {
        List<YearMonth> months =
                List.of(YearMonth.of(2024, 2), YearMonth.of(10_000, 1), YearMonth.of(-12_345, 12), YearMonth.of(7, 7));
        assertThat(Values.toList(Scalar.YEAR_MONTH, Values.toVector(Scalar.YEAR_MONTH, months)))
                .isEqualTo(months);
    }

    @Test
    void textThatUtf8CannotHoldIsRefused() {
        assertThatThrownBy(() -> Values.toVector(Scalar.TEXT, List.of("a\uD83D")))
                .isInstanceOf(Misfit.class)
                .hasMessageContaining("surrogate");
    }

    @Test
    void aHugeExponentIsRefusedWithoutBeingExpanded() {
        assertThatThrownBy(() -> Values.toVector(new DecimalType(38, 2), List.of(new BigDecimal("1E+999999999"))))
                .hasMessageContaining("before the point");
        assertThatThrownBy(() -> Values.toVector(new DecimalType(38, 2), List.of(new BigDecimal("1E-999999999"))))
                .hasMessageContaining("after the point");
    }
}
