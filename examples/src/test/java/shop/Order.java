package shop;

import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Min;
import dev.schemas.annotation.Partition;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.util.Optional;

// snippet: order
@Schema(
        table = "orders",
        targets = {"postgresql", "hive"})
public record Order(
        @Key long id,
        Instant placedAt,
        @Default("-1") long customerId,
        @Partition String country,
        @Min(1) int quantity,
        @Decimal(precision = 12, scale = 2) BigDecimal price,
        Optional<URI> referrer) {}
// end snippet
