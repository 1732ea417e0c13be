package shapes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.schemas.annotation.Code;
import dev.schemas.annotation.Convert;
import dev.schemas.annotation.Converter;
import dev.schemas.annotation.Decimal;
import dev.schemas.annotation.Default;
import dev.schemas.annotation.Key;
import dev.schemas.annotation.Precision;
import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Sensitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One of each kind of declaration. The compiler tests build this file too. */
final class Shapes {
    private Shapes() {}

    enum Status {
        @Code("o")
        OPEN,
        @Code("größer")
        BIG,
        SHUT
    }

    @Convert(Emails.class)
    record Email(String address) {
        Email {
            if (!address.contains("@")) {
                throw new IllegalArgumentException("no at sign");
            }
        }
    }

    static final class Emails implements Converter<Email, String> {
        @Override
        public String toStored(Email value) {
            return value.address();
        }

        @Override
        public Email fromStored(String stored) {
            return new Email(stored);
        }
    }

    static final class Zones implements Converter<ZoneId, String> {
        @Override
        public String toStored(ZoneId value) {
            return value.getId();
        }

        @Override
        public ZoneId fromStored(String stored) {
            return ZoneId.of(stored);
        }
    }

    @Schema
    record Primitives(boolean z, byte b, short s, int i, long l, float f, double d, char c) {}

    @Schema
    record Boxes(
            Boolean z,
            Byte b,
            Short s,
            @Nullable Integer i,
            Long l,
            Float f,
            Double d,
            Character c,
            OptionalInt oi,
            OptionalLong ol,
            OptionalDouble od) {}

    @Schema
    record Scalars(
            String text,
            UUID uuid,
            URI uri,
            Status status,
            @Decimal(precision = 6, scale = 2) BigDecimal price,
            BigInteger huge,
            LocalDate date,
            LocalTime time,
            LocalDateTime clock,
            @Precision(9) Instant instant,
            OffsetDateTime offset,
            Duration span,
            Year year,
            Month month,
            DayOfWeek day,
            YearMonth yearMonth,
            JsonNode json,
            Email email,
            @Convert(Zones.class) Optional<ZoneId> zone) {}

    @Schema
    record Containers(
            List<@Nullable String> texts,
            Set<Status> states,
            Map<String, List<Optional<Integer>>> map,
            Map<Status, Line> byStatus,
            String[] words,
            int[][] grid,
            float[] floats,
            long[] longs,
            double[] doubles,
            short[] shorts,
            boolean[] flags,
            byte[] bytes,
            List<String>[] lists) {}

    @Schema
    record Line(String sku, int quantity, @Default("OPEN") Status status) {
        Line {
            if (quantity < 0) {
                throw new IllegalArgumentException("the quantity is negative");
            }
        }
    }

    @Schema
    record Address(String city, @Nullable String street) {}

    @Schema
    record Basket(
            @Key long id,
            Optional<Address> address,
            @Default("[]") List<Line> lines,
            Optional<Payment> payment) {}

    @Schema
    sealed interface Payment {
        @Schema
        record Card(@Sensitive String number) implements Payment {
            public Card {
                if (number.length() < 4) {
                    throw new IllegalArgumentException(number + " is too short");
                }
            }
        }

        @Schema
        record BankTransfer(String iban) implements Payment {}

        record Cash() implements Payment {}
    }

    @Schema
    record Defaults(
            String name,
            @Default("7") int size,
            @Default("AQI=") byte[] bytes,
            @Default("x") Optional<String> note,
            @Default(method = "nextSerial") long serial,
            @Default("{}") Map<String, String> tags) {
        private static final AtomicLong SERIALS = new AtomicLong();

        static long nextSerial() {
            return SERIALS.incrementAndGet();
        }
    }

    @Schema
    record Fitted(
            @Decimal(precision = 4, scale = 1, rounding = RoundingMode.HALF_UP)
            BigDecimal rounded,

            @Precision(value = 3, truncate = true) Instant cut,
            Instant strict,
            @Decimal(precision = 4, scale = 1) Map<BigDecimal, String> bands) {}

    @Schema
    record Tagged(Set<String> tags, Status status, URI link, Email email) {}

    @Schema
    static final class Bean {
        final String open;
        private final int id;
        private final boolean active;

        @Default("none")
        private final String note;

        Bean(int id, boolean active, String note, String open) {
            this.id = id;
            this.active = active;
            this.note = note;
            this.open = open;
        }

        int getId() {
            return id;
        }

        boolean isActive() {
            return active;
        }

        String note() {
            return note;
        }
    }
}
