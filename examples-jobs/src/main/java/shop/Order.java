// snippet: order
package shop;

import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Format;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.Pattern;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;

@Schema
record Order(
        @Key long orderId,
        @Format("dd.MM.yyyy") LocalDate placedOn,
        @Pattern("[A-Z]{2}") String country,
        @Min(1) int quantity,
        @Decimal(precision = 9, scale = 2) BigDecimal unitPrice,
        Optional<String> coupon) {}
// end snippet
