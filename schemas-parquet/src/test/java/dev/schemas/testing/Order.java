package dev.schemas.testing;

import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** A record with flat and nested components. */
@Schema
public record Order(
        long id,
        Instant placedAt,
        @Default("??") String country,
        State state,
        UUID token,
        Optional<LocalDate> due,
        @Decimal(precision = 12, scale = 2) BigDecimal total,
        List<Line> lines,
        Map<String, Integer> counts) {
    public enum State {
        OPEN,
        PAID
    }

    @Schema
    public record Line(
            String sku, @Decimal(precision = 6, scale = 2) BigDecimal price) {}

    public static List<Order> sample(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Order(
                        i,
                        Instant.ofEpochSecond(1_700_000_000L + i, 1000),
                        "c" + i % 16,
                        State.values()[i % 2],
                        new UUID(i % 100, 7),
                        i % 3 == 0 ? Optional.empty() : Optional.of(LocalDate.ofEpochDay(i % 500)),
                        BigDecimal.valueOf(i + 5, 2),
                        IntStream.range(0, i % 3)
                                .mapToObj(n -> new Line("sku" + n, BigDecimal.valueOf(199 + n, 2)))
                                .toList(),
                        i % 2 == 0 ? Map.of() : Map.of("views", i)))
                .toList();
    }
}
