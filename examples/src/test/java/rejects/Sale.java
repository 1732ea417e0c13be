package rejects;

import dev.schemas.annotation.*;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;

@Schema
record Sale(
        long id,
        @Min(1) int quantity,
        @Decimal(precision = 10, scale = 2) BigDecimal price,
        LocalDate day,
        Optional<String> note) {
    static Sale of(long id, int quantity) {
        return new Sale(id, quantity, new BigDecimal("1234.50"), LocalDate.of(2024, 4, 3), Optional.empty());
    }
}
