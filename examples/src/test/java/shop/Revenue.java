package shop;

import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Schema;
import java.math.BigDecimal;

@Schema
public record Revenue(
        String segment,
        long orders,
        @Decimal(precision = 38, scale = 2) BigDecimal total) {}
