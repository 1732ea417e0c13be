package dev.schemas.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.schemas.batch.Batch;
import dev.schemas.batch.Origins;
import dev.schemas.error.BadRow;
import dev.schemas.error.Origin;
import dev.schemas.error.RawRow;
import dev.schemas.internal.engine.Rejected;
import dev.schemas.type.Field;
import dev.schemas.type.RowType;
import dev.schemas.type.Scalar;
import dev.schemas.type.Trait;
import dev.schemas.vector.Values;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The columns of a reject file. Those that a person looks at come first. */
public enum RejectColumns {
    VERSION(Scalar.INT32, false),
    SOURCE(Scalar.TEXT, false),
    LINE(Scalar.INT64, true),
    ROW(Scalar.INT64, true),
    STEP(Scalar.TEXT, false),
    FIELD(Scalar.TEXT, true),
    VALUE(Scalar.TEXT, true),
    RULE(Scalar.TEXT, false),
    RAW(Scalar.TEXT, true),
    PARTITION(Scalar.TEXT, true),
    FORMAT(Scalar.TEXT, true),
    LAYOUT(Scalar.TEXT, true);

    /** The row type of a reject file. */
    public static final RowType TYPE =
            new RowType(Arrays.stream(values()).map(RejectColumns::field).toList());

    static final int FORMAT_VERSION = 1;

    private final Scalar type;
    private final boolean nullable;

    RejectColumns(Scalar type, boolean nullable) {
        this.type = type;
        this.nullable = nullable;
    }

    /** Returns bad rows as rows of a reject file, of which they start at row {@code first}. */
    public static Batch batchOf(List<Rejected> rejected, long first) {
        List<Vector> columns = new ArrayList<>();
        for (RejectColumns column : values()) {
            VectorBuilder out = VectorBuilder.of(column.type, rejected.size());
            for (Rejected bad : rejected) {
                Object value = column.of(bad);
                // The value at fault may be text that is not valid Unicode.
                Values.append(
                        column.type,
                        out,
                        value instanceof String text ? new String(text.getBytes(UTF_8), UTF_8) : value);
            }
            columns.add(out.build());
        }
        return new Batch(rejected.size(), columns, Origins.rows("the rejects", first));
    }

    /** Returns this column's value as text, or null. */
    @Nullable
    String in(Batch batch, int row) {
        Object value = Values.get(type, batch.column(ordinal()), row);
        return value == null ? null : value.toString();
    }

    private Field field() {
        Field field = Field.required(name().toLowerCase(Locale.ROOT), type).withNullable(nullable);
        return this == RAW ? field.with(new Trait.Sensitive()) : field;
    }

    private @Nullable Object of(Rejected bad) {
        BadRow row = bad.row();
        RawRow raw = row.raw();
        boolean byLine = row.origin().unit() == Origin.Unit.LINE;
        return switch (this) {
            case VERSION -> FORMAT_VERSION;
            case SOURCE -> row.origin().source();
            case LINE -> byLine ? row.origin().number() : null;
            case ROW -> byLine ? null : row.origin().number();
            case STEP -> bad.step();
            case FIELD -> row.column();
            case VALUE -> row.value();
            case RULE -> row.rule();
            case RAW -> raw == null ? null : raw.text();
            case PARTITION -> raw == null ? null : raw.partition();
            case FORMAT -> raw == null ? null : raw.format();
            case LAYOUT -> raw == null ? null : raw.layout();
        };
    }
}
