package dev.schemas.json;

import com.fasterxml.jackson.core.JsonToken;
import dev.schemas.batch.Faults;
import dev.schemas.error.Misfit;
import dev.schemas.type.Field;
import dev.schemas.type.Scalar;
import dev.schemas.type.Type;
import dev.schemas.vector.Vector;
import dev.schemas.vector.VectorBuilder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Gathers the values of an {@link Encoding} that are not nested. */
final class EncodedCollector extends Collector {
    private final Type type;
    private final boolean keepsNullAsText;
    private final String remedy;
    private final Encoding.ValueReader reader;
    private VectorBuilder values;

    EncodedCollector(Field field, Encoding encoding, Reading reading) {
        this.type = field.type();
        this.keepsNullAsText = type == Scalar.JSON && field.isRequired();
        this.remedy = reading.remedy();
        this.reader = encoding.reader(field, reading.isSampled());
        this.values = VectorBuilder.of(type, 16);
    }

    @Override
    void read(TokenStream in, JsonToken token) throws IOException {
        if (token == JsonToken.VALUE_NULL && !keepsNullAsText) {
            appendNull();
        } else if (token.isStructStart() && type != Scalar.JSON) {
            refuse(in, token, ", not a single value" + remedy);
        } else {
            try {
                reader.append(in, values);
                size++;
            } catch (Misfit misfit) {
                note(misfit.value(), misfit.rule() + remedy);
                values.truncate(size);
                appendNull();
            }
        }
    }

    @Override
    void appendPlaceholder() {
        values.appendNull();
        size++;
    }

    @Override
    void truncate(int kept) {
        values.truncate(Math.min(kept, values.size()));
        super.truncate(kept);
    }

    @Override
    Vector convert(boolean @Nullable [] mask, Faults faults) {
        Vector built = values.build();
        values = VectorBuilder.of(type, size);
        return built;
    }
}
